// What LeetCode provides without an include. It also stands in where a compiler lacks this header.
#pragma once
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <functional>
#include <iostream>
#include <map>
#include <numeric>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

// These are seldom needed and slow to compile, so they wait for the last way of building.
#if __cplusplus > 201703L
#include <chrono>
#include <iomanip>
#include <list>
#include <memory>
#include <optional>
#include <queue>
#include <random>
#include <sstream>
#endif

using namespace std;
