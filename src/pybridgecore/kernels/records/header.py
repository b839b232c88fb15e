"""What a kernel and Python agree on: the first words of the store, and why a kernel may stop."""

# The addresses of the next free word for records, and of the end of their part of the store.
TOP, END = 0, 1
# The same for the sets that are still being worked on, and where those start.
SCRATCH_TOP, SCRATCH_END, SCRATCH_START = 2, 3, 4
CACHES = 5  # the address of the tables that stand for ``lru_cache``
STACK_FLOOR = 6  # the lowest address that the machine's stack may reach
STEPS = 7  # how many steps of jobs have ever been finished
# What a kernel wants to know: of which record, the word of its slot, and any argument. Then the
# address of the function that answers, and whether that has failed.
ASKED_OF, ASKED_SLOT, ASKED_KEY, ANSWERER, UNANSWERED = range(8, 13)
CONSTANTS = 16

WORD_BYTES, LINE_BYTES = 8, 64
HEADER_BYTES, CACHE_BYTES = 512, 4 << 20

# A list's words.
LENGTH, ITEMS, CAPACITY = range(3)

# A table of answers is its size less one, and then for each entry: whether it is in use, its key,
# and the answer. An entry is the first free one from the key's `spread`.
IN_USE, KEY, ANSWER = range(3)
SPREAD_SHIFTS = (0, 5, 11)


class UnansweredError(Exception):
    """Python failed to work out something that the kernel needs."""


class StoreFullError(Exception):
    """There is no room for another record, or on the stack."""
