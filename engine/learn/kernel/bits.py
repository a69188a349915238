"""Counting set bits, 512 at a time. The loops are portable LLVM vectors, which numba cannot express."""

from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from engine.dataset import Array
from engine.learn.kernel.lean import kernel_step
from engine.support.kernels import processors

intrinsic: Any = extending.intrinsic  # callers leave out the first argument

LANES = 8  # words in a vector
WIDTH = 16  # counts in a vector
TILE = 256  # words, so 16 kB of a block
SMALL = 8
BYTE_LIMIT, NIBBLE_LIMIT = 255, 15
_I32, _I64 = ir.IntType(32), ir.IntType(64)
_WORDS, _HALF = ir.VectorType(_I64, LANES), ir.VectorType(_I64, LANES // 2)
_COUNTS, _TERMS = ir.VectorType(_I32, WIDTH), ir.VectorType(ir.DoubleType(), WIDTH)


def popcount_cycles() -> float:
    """Roughly what this processor takes to count the bits of eight words. It affects speed only."""
    return 1.0 if processors.has("avx512vpopcntdq") else 4.0


def _pointers(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """The arguments, with each array replaced by a pointer to its data."""
    return [
        context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else value
        for kind, value in zip(signature.args, arguments, strict=True)
    ]


def _vector_at(builder: Any, pointer: Any, index: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(pointer, [index]), vector.as_pointer())


def _entry(builder: Any, pointer: Any, index: Any) -> Any:
    return builder.load(builder.gep(pointer, [index]))


def _load(builder: Any, pointer: Any, index: Any, vector: Any = _WORDS) -> Any:
    return builder.load(_vector_at(builder, pointer, index, vector), align=4, typ=vector)


def _store(builder: Any, value: Any, pointer: Any, index: Any) -> None:
    builder.store(value, _vector_at(builder, pointer, index, value.type), align=4)


def _broadcast(builder: Any, value: Any, vector: Any = _WORDS) -> Any:
    first = builder.insert_element(vector(None), value, _I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, vector.count)(None))


def _call(builder: Any, name: str, result: Any, words: Any) -> Any:
    function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(result, [_WORDS]), name)
    return builder.call(function, [words])


def _sum_over(builder: Any, count: Any, term: Any, vector: Any = _WORDS) -> Any:
    """Emit a loop that adds up the vectors `term(0)` to `term(count - 1)`."""
    total = cgutils.alloca_once_value(builder, vector(None))
    with cgutils.for_range(builder, count) as loop:
        builder.store(builder.add(builder.load(total), term(loop.index)), total)
    return builder.load(total)


@intrinsic
def intersect(typing: Any, first: Any, second: Any, out: Any, vectors: Any) -> Any:
    """Set `out = first & second` over `vectors` x 8 words, and return the number of bits set."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first, second, out, vectors = _pointers(context, builder, signature, arguments)

        def term(index: Any) -> Any:
            at = builder.mul(index, _I64(LANES))
            both = builder.and_(_load(builder, first, at), _load(builder, second, at))
            _store(builder, both, out, at)
            return _call(builder, "llvm.ctpop.v8i64", _WORDS, both)

        return _call(builder, "llvm.vector.reduce.add.v8i64", _I64, _sum_over(builder, vectors, term))

    return types.int64(first, second, out, types.int64), emit


@intrinsic
def _overlaps(typing: Any, mask: Any, block: Any, words: Any, counts: Any) -> Any:
    """Add to `counts[j]` the number of bits that `mask[:words]` shares with `block[:words, j]`, j < 8."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        mask, block, words, counts = _pointers(context, builder, signature, arguments)

        def term(index: Any) -> Any:
            word = _broadcast(builder, _entry(builder, mask, index))
            both = builder.and_(word, _load(builder, block, builder.mul(index, _I64(LANES))))
            return _call(builder, "llvm.ctpop.v8i64", _WORDS, both)

        narrow = ir.VectorType(_I32, LANES)
        found = builder.trunc(_sum_over(builder, words, term), narrow)
        _store(builder, builder.add(_load(builder, counts, _I64(0), narrow), found), counts, _I64(0))

    return types.void(mask, block, types.int64, counts), emit


def _spread(builder: Any, word: Any) -> Any:
    """A byte for each bit: byte 8j + k is bit 8k + j."""
    shifted = builder.lshr(_broadcast(builder, word), _WORDS(list(range(LANES))))
    return builder.and_(shifted, _WORDS([0x0101010101010101] * LANES))


def _as_bytes(builder: Any, nibbles: Any) -> Any:
    """Sums in half bytes, laid out as by `_spread`."""
    high, lanes = builder.lshr(nibbles, _HALF([4] * 4)), ir.VectorType(_I32, LANES)(list(range(LANES)))
    return builder.and_(builder.shuffle_vector(nibbles, high, lanes), _WORDS([0x0F0F0F0F0F0F0F0F] * LANES))


@intrinsic
def add_row(typing: Any, row: Any, words: Any, counts: Any) -> Any:
    """Add the answers in `row[:words]` to `counts`, which are single bytes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        row, words, counts = _pointers(context, builder, signature, arguments)
        with cgutils.for_range(builder, words) as loop:
            at, given = (
                builder.mul(loop.index, _I64(LANES)),
                _spread(builder, _entry(builder, row, loop.index)),
            )
            _store(builder, builder.add(_load(builder, counts, at), given), counts, at)

    return types.void(row, types.int64, counts), emit


@intrinsic
def _add_bits(typing: Any, words: Any, stride: Any, rows: Any, count: Any, counts: Any) -> Any:
    """Add to `counts[8j + k]` how many of `words[stride * rows[:count]]` have bit 8k + j set.

    The sums are kept in half bytes and then in bytes, so `count` is at most `BYTE_LIMIT`.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        words, stride, rows, count, counts = _pointers(context, builder, signature, arguments)

        def nibbles(index: Any) -> Any:
            row = builder.zext(_entry(builder, rows, index), _I64)
            word = _broadcast(builder, _entry(builder, words, builder.mul(row, stride)), _HALF)
            return builder.and_(builder.lshr(word, _HALF([0, 1, 2, 3])), _HALF([0x1111111111111111] * 4))

        def run(number: Any) -> Any:
            first = builder.mul(number, _I64(NIBBLE_LIMIT))
            each = (nibbles(builder.add(first, _I64(step))) for step in range(NIBBLE_LIMIT))
            return _as_bytes(builder, reduce(builder.add, each))

        runs = builder.udiv(count, _I64(NIBBLE_LIMIT))
        done = builder.mul(runs, _I64(NIBBLE_LIMIT))
        rest = _sum_over(builder, builder.sub(count, done), lambda at: nibbles(builder.add(done, at)), _HALF)
        sums = builder.add(_sum_over(builder, runs, run), _as_bytes(builder, rest))
        wide, sums = ir.VectorType(_I32, 64), builder.bitcast(sums, ir.VectorType(ir.IntType(8), 64))
        total = builder.add(_load(builder, counts, _I64(0), wide), builder.zext(sums, wide))
        _store(builder, total, counts, _I64(0))

    return types.void(words, types.int64, rows, types.int64, counts), emit


def _draining(small: bool) -> Any:
    """An intrinsic for `drain`. Counts that are all `small` are looked up within a register."""

    @intrinsic
    def drain(
        typing: Any, counts: Any, table: Any, sums: Any, carried: Any, cap: Any, weight: Any, size: Any
    ) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            counts, table, sums, carried, cap, weight, size = _pointers(
                context, builder, signature, arguments
            )
            cap, weight = _broadcast(builder, cap, _COUNTS), _broadcast(builder, weight, _COUNTS)
            entries = [builder.fptoui(_entry(builder, table, _I64(n)), _I32) for n in range(SMALL)]
            with cgutils.for_range_slice(builder, _I64(0), size, _I64(WIDTH)) as (at, _):
                n = _load(builder, counts, at, _COUNTS)
                if small:
                    found = _COUNTS(None)
                    for value in range(2, SMALL):
                        matches = builder.icmp_unsigned("==", n, _COUNTS([value] * WIDTH))
                        found = builder.select(matches, _broadcast(builder, entries[value], _COUNTS), found)
                    found = builder.sitofp(found, _TERMS)
                else:
                    found = _TERMS(None)
                    for lane in range(WIDTH):
                        count = builder.zext(_entry(builder, counts, builder.add(at, _I64(lane))), _I64)
                        found = builder.insert_element(found, _entry(builder, table, count), _I32(lane))
                _store(builder, builder.fadd(_load(builder, sums, at, _TERMS), found), sums, at)
                capped = builder.select(builder.icmp_unsigned("<", n, cap), n, cap)
                more = builder.add(_load(builder, carried, at, _COUNTS), builder.mul(capped, weight))
                _store(builder, more, carried, at)
                _store(builder, _COUNTS(None), counts, at)

        return types.void(counts, table, sums, carried, types.uint32, types.uint32, types.int64), emit

    return drain


_drain_small, _drain_any = _draining(True), _draining(False)


@kernel_step
def drain(counts: Array, most: int, table: Array, sums: Array, carried: Array, cap: int, weight: int) -> None:
    """Add `table[counts]` to `sums` and `weight * min(counts, cap)` to `carried`, then zero the counts.

    No count is above `most`. The arrays are padded to multiples of `WIDTH`. The table starts with two
    zeros, and its first `SMALL` entries are whole numbers below 2³¹.
    """
    if most < SMALL:
        _drain_small(counts, table, sums, carried, cap, weight, len(sums))
    else:
        _drain_any(counts, table, sums, carried, cap, weight, len(sums))


@intrinsic
def lowest_bit(typing: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return types.int64(types.uint64), emit


def row_bits(answers: Array) -> Array:
    """The bit that stands for each answer within its word of a row, in the order `count_rows` reads."""
    return np.uint64(1) << (8 * (answers & 7) + (answers >> 3 & 7)).astype(np.uint64)


@kernel_step
def count_masked(blocks: Array, masks: Array, groups: int, counts: Array) -> None:
    """Add to `counts[g]` each answer of `blocks[answer // 8, word, answer % 8]` among the rows in `masks[g]`.

    Every group uses a tile while it is in the processor's cache, so a row costs no more in a long file.
    """
    for start in range(0, blocks.shape[1], TILE):
        words = min(TILE, blocks.shape[1] - start)
        for block in range(len(blocks)):
            for group in range(groups):
                _overlaps(masks[group, start:], blocks[block, start:], words, counts[group, LANES * block :])


@kernel_step
def count_rows(by_row: Array, rows: Array, counts: Array) -> None:
    """Add each answer's count among the listed rows to `counts`."""
    width = by_row.shape[1]
    for start in range(0, len(rows), BYTE_LIMIT):
        for word in range(width):
            batch = min(BYTE_LIMIT, len(rows) - start)
            _add_bits(by_row[0, word:], width, rows[start:], batch, counts[64 * word :])
