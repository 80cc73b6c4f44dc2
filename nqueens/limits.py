"""The largest n for each kind of work, and the reason for it."""

PLAIN = 9  # Python answers sooner than Numba can load
WITHOUT_NUMBA = 12  # Python still lists every solution in a second or two
PLAIN_WHILE_COMPILING = 16  # Python finds a page of boards sooner than a kernel compiles

DOWNLOAD = 14  # 88 MB in LeetCode's format; n=15 is seven times that
IN_ONE_LIST = 15  # n=16 would take 3 GB as lists of strings
FUNDAMENTAL_ON_PAGE = 16  # beyond it, a page of them is slow to find
LIGHT_PAGE = 16  # beyond it, boards are slow to search for and to draw, so requests take turns
SYMMETRIC_LIST = 20  # its 144,620 symmetric boards are all found within a second
SEARCH = 27  # the last published total; an ordered search soon takes minutes beyond it
WHOLE_GRID = 100  # a board is drawn or written square by square; this is 10,000 of them
ONE_SOLUTION = 1_000_000

COUNT_UNASKED = 16  # a fraction of a second, so a request may start it without being told to
COUNT_ON_PAGE = 20  # a few minutes
COUNT = 22  # a half board's diagonals fill all 64 bits of a word

EXACT_POSITION = 16  # Play counts any position within a second
PUZZLE = 16
STEPS = 20  # top-down searches reach its first solution in a moment; n=22 takes nine times that

ANSWER_BYTES = 8 * 2**20  # holds the whole answer for n=12, however it is indented
