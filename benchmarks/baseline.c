/* The yardstick for counting: a plain recursive bitmask backtracker that searches half of
 * the first row. Build with -O3 -march=native; prints the total for the n given. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t count(uint32_t all, uint32_t columns, uint32_t left, uint32_t right) {
    if (columns == all) return 1;
    uint64_t total = 0;
    for (uint32_t open = all & ~(columns | left | right); open; open &= open - 1) {
        uint32_t queen = open & -open;
        total += count(all, columns | queen, (left | queen) >> 1, (right | queen) << 1);
    }
    return total;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    int n = atoi(argv[1]);
    uint64_t total = 0;
    for (int column = 0; 2 * column < n; column++) {
        uint32_t queen = 1u << column;
        int images = 2 * column + 1 == n ? 1 : 2;
        total += images * count((1u << n) - 1, queen, queen >> 1, queen << 1);
    }
    printf("%llu\n", (unsigned long long)total);
}
