"""The table of positions already solved, each standing for all that share its deciding ranks.

An open-addressed index maps suit lengths to a list of entries. An entry is three words. The first
has a bit for each deciding card held by an odd seat, and in each suit a marker bit just below
those cards. The second has a bit for each held by seat 2 or 3, and between its suits the tricks
that one side is sure of. The third is the other side's keepers. A suit's thirteenth card is never
stored: the lengths imply its owner.

Entries say nothing of the deal that they came from, so they stay true from one call to the next.
Index and lists grow by doubling, into outgrown lists or the free words; when those run out, the
table starts again. So that a flood of short endings cannot sweep away the long ones, which cost
far more to solve, each kind has its own half of the memory.
"""

from pybridgecore.kernels.bits import DECK, TWOS, highest
from pybridgecore.kernels.jit import inline, outline
from pybridgecore.kernels.solver.ranks import ABOVE_ACES, mix
from pybridgecore.kernels.solver.vectors import BLOCK_ENTRIES, matches, prefetch
from pybridgecore.kernels.solver.workspace import (
    END,
    HALVES,
    HEADER_SIZE,
    KEEPERS,
    LINE,
    TABLE,
    WON,
    Words,
)

MISSING = -1
_SHORT_ENDING = 7
# The words of a half's header. The mask is the number of slots in its index, less one.
_INDEX, _INDEX_MASK, _INDEX_USED, _FREE, _START, _END = range(6)
_OUTGROWN = 6  # for each power of two, a chain of the disused lists that held so many entries
_FIRST_SLOTS = 256
_SLOT_SIZE = 2  # the key; then the list's start and its number of entries
_HASH_SHIFT = 36
_COUNT_BITS = 28
_COUNT_MASK = (1 << _COUNT_BITS) - 1
_ENTRY_SIZE = 3
# A block has the first words of its entries, then their second words, then their third.
_BLOCK_SIZE = _ENTRY_SIZE * BLOCK_ENTRIES
_OURS, _THEIRS = 13, 29  # where the four bits of each side's sure tricks start
_CARRIES = (16 << _OURS) | (16 << _THEIRS)


@outline
def _new_index(work: Words, half: int, slots: int) -> None:
    start = work[half + _FREE]
    work[half + _INDEX], work[half + _INDEX_MASK] = start, slots - 1
    work[half + _FREE] = start + _SLOT_SIZE * slots
    for word in range(start, work[half + _FREE]):
        work[word] = 0


@outline
def _empty(work: Words, half: int) -> None:
    work[half + _FREE], work[half + _INDEX_USED] = work[half + _START], 0
    for word in range(half + _OUTGROWN, half + HEADER_SIZE):
        work[word] = 0
    _new_index(work, half, _FIRST_SLOTS)


@inline
def _half_for(left: int) -> int:
    return HALVES + (HEADER_SIZE if left > _SHORT_ENDING else 0)


@outline
def clear(work: Words) -> None:
    """Forget every position."""
    size = (work[END] - TABLE) >> 1 & -LINE
    for number in range(2):
        half, start = HALVES + HEADER_SIZE * number, TABLE + size * number
        work[half + _START], work[half + _END] = start, start + size
        _empty(work, half)


@inline
def _home(work: Words, half: int, place: int) -> int:
    return work[half + _INDEX] + _SLOT_SIZE * (place & work[half + _INDEX_MASK])


@inline
def expect(work: Words, key: int, left: int) -> None:
    """Start fetching the memory that ``look_up`` will read first."""
    prefetch(work, _home(work, _half_for(left), mix(key) >> _HASH_SHIFT))


@inline
def _slot(work: Words, half: int, key: int) -> int:
    """The slot that holds ``key``, or the empty one where it belongs."""
    place = mix(key) >> _HASH_SHIFT
    while True:
        slot = _home(work, half, place)
        if work[slot] == key or work[slot] == 0:
            return slot
        place += 1


@outline
def _grow_index(work: Words, half: int) -> None:
    old, slots = work[half + _INDEX], work[half + _INDEX_MASK] + 1
    _new_index(work, half, 2 * slots)
    for place in range(slots):
        source = old + _SLOT_SIZE * place
        if work[source]:
            slot = _slot(work, half, work[source])
            work[slot], work[slot + 1] = work[source], work[source + 1]


@inline
def _grow_list(work: Words, half: int, start: int, entries: int) -> int:
    """Move a full list to twice the room, and return its new start."""
    room = max(2 * entries, BLOCK_ENTRIES)
    chain = half + _OUTGROWN + highest(room)
    moved = work[chain]
    if moved:
        work[chain] = work[moved]
    else:
        moved = work[half + _FREE]
        work[half + _FREE] += _ENTRY_SIZE * room
    for word in range(_ENTRY_SIZE * entries):
        work[moved + word] = work[start + word]
    if entries:
        work[start], work[chain - 1] = work[chain - 1], start
    return moved


@inline
def _entry(start: int, number: int) -> int:
    return start + _ENTRY_SIZE * (number & -BLOCK_ENTRIES) + (number & (BLOCK_ENTRIES - 1))


@inline
def look_up(work: Words, key: int, odd: int, far: int, left: int, need: int) -> int:
    """The result for a leader who needs ``need`` of ``left`` tricks, or ``MISSING``."""
    listing = work[_slot(work, _half_for(left), key) + 1]
    if not listing:
        return MISSING
    start = listing >> _COUNT_BITS
    newest = _entry(start, ((listing & _COUNT_MASK) - 1) & -BLOCK_ENTRIES)
    margins = (16 - need) << _OURS | (15 - left + need) << _THEIRS
    block = newest
    while block >= start:
        found = matches(work, block, odd, far, margins, _CARRIES)
        if found:
            entry = block + highest(found)
            first, second = work[entry], work[entry + BLOCK_ENTRIES]
            work[KEEPERS] = work[entry + 2 * BLOCK_ENTRIES]
            if block != newest:
                # Useful entries move halfway to the block read first, but never into its gaps.
                other = entry + _BLOCK_SIZE * ((newest - block) // (2 * _BLOCK_SIZE))
                for word in range(0, _BLOCK_SIZE, BLOCK_ENTRIES):
                    work[entry + word], work[other + word] = work[other + word], work[entry + word]
            ranks = ~(first ^ (first - TWOS)) & DECK
            return ranks | (WON if second & (15 << _OURS) else 0)
        block -= _BLOCK_SIZE
    return MISSING


@inline
def store(work: Words, key: int, odd: int, far: int, left: int, need: int, result: int) -> None:
    """Record a result that ``look_up`` did not have."""
    half = _half_for(left)
    slot = _slot(work, half, key)
    entries = work[slot + 1] & _COUNT_MASK
    crowded = 2 * work[half + _INDEX_USED] > work[half + _INDEX_MASK]
    wanted = 2 * _ENTRY_SIZE * entries + _BLOCK_SIZE
    wanted += 2 * _SLOT_SIZE * (work[half + _INDEX_MASK] + 1) if crowded else 0
    if work[half + _FREE] + wanted > work[half + _END]:
        _empty(work, half)
        return
    start = work[slot + 1] >> _COUNT_BITS
    if entries % BLOCK_ENTRIES == 0:
        if entries & (entries - 1) == 0:
            start = _grow_list(work, half, start, entries)
        # An entry with no sure tricks settles nothing, so marks an empty place.
        for word in range(_BLOCK_SIZE):
            work[start + _ENTRY_SIZE * entries + word] = 0

    ranks = result & (DECK - TWOS)
    sure = need << _OURS if result & WON else (left - need + 1) << _THEIRS
    entry = _entry(start, entries)
    work[entry] = (odd & ranks) | ((ranks | ABOVE_ACES) >> 1 & ~ranks)
    work[entry + BLOCK_ENTRIES] = (far & ranks) | sure
    work[entry + 2 * BLOCK_ENTRIES] = work[KEEPERS]
    work[slot], work[slot + 1] = key, start << _COUNT_BITS | (entries + 1)
    work[half + _INDEX_USED] += entries == 0
    if crowded:
        _grow_index(work, half)
