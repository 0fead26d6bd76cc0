package org.legacyfmt.function.text;

import java.util.function.Supplier;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.Kernel;

/** The text functions that work on stored bytes, without making strings. */
final class TextKernels {
    /** Narrows {@code bounds}, a start and an end in {@code data}, given the function's numbers, if any. */
    interface Slicer {
        void slice(byte[] data, int[] bounds, long first, long second);
    }

    private TextKernels() {}

    static Kernel length(boolean inCharacters) {
        Gatherer gatherer = new Gatherer();
        Buffers buffers = new Buffers();
        return (arguments, size) -> {
            BytesVector texts = (BytesVector) gatherer.flatten(arguments[0]);
            int[] starts = texts.starts();
            int[] ends = texts.ends();
            long[] lengths = buffers.longs(size);
            for (int row = 0; row < size; row++) {
                lengths[row] =
                        inCharacters ? Utf8.length(texts.data(), starts[row], ends[row]) : ends[row] - starts[row];
            }
            return new LongVector(lengths, texts.nulls(), size);
        };
    }

    /** The position of a needle that is not empty, in characters from 1, or 0. */
    static Kernel position(byte[] needle) {
        Gatherer gatherer = new Gatherer();
        Buffers buffers = new Buffers();
        return (arguments, size) -> {
            BytesVector texts = (BytesVector) gatherer.flatten(arguments[0]);
            long[] positions = buffers.longs(size);
            for (int row = 0; row < size; row++) {
                int start = texts.starts()[row];
                int found = Utf8.indexOf(texts.data(), start, texts.ends()[row], needle);
                positions[row] = found < 0 ? 0 : Utf8.length(texts.data(), start, found) + 1L;
            }
            return new LongVector(positions, texts.nulls(), size);
        };
    }

    /** Parts of texts, which point into the same bytes. */
    static Supplier<Kernel> slicing(int argumentCount, Slicer slicer) {
        return slicing(argumentCount, 1, slicer);
    }

    /** The same, for a function whose numbers start at another argument. */
    static Supplier<Kernel> slicing(int argumentCount, int numbersAt, Slicer slicer) {
        return () -> {
            Flattener flattener = new Flattener(argumentCount);
            Buffers buffers = new Buffers();
            Buffers endBuffers = new Buffers();
            int[] bounds = new int[2];
            return (arguments, size) -> {
                FlatVector[] flat = flattener.flatten(arguments);
                BytesVector texts = (BytesVector) flat[0];
                long[] first =
                        argumentCount > numbersAt ? ((LongVector) flat[numbersAt]).values() : buffers.longs(size);
                long[] second = argumentCount > numbersAt + 1 ? ((LongVector) flat[numbersAt + 1]).values() : first;
                boolean[] nulls = buffers.anyNull(flat, size);
                int[] starts = buffers.ints(size);
                int[] ends = endBuffers.ints(size);
                for (int row = 0; row < size; row++) {
                    bounds[0] = texts.starts()[row];
                    bounds[1] = texts.ends()[row];
                    if (nulls == null || !nulls[row]) {
                        slicer.slice(texts.data(), bounds, first[row], second[row]);
                    }
                    starts[row] = bounds[0];
                    ends[row] = bounds[1];
                }
                return new BytesVector(texts.data(), starts, ends, nulls, size);
            };
        };
    }

    /** Joins texts or binary values. A NULL makes the result NULL if the call is strict, and is otherwise skipped. */
    static Kernel concatenation(String name, int argumentCount, boolean strict) {
        Flattener flattener = new Flattener(argumentCount);
        Buffers buffers = new Buffers();
        Buffers endBuffers = new Buffers();
        return (arguments, size) -> {
            FlatVector[] parts = flattener.flatten(arguments);
            byte[] data = buffers.bytes(totalBytes(name, parts, size));
            int[] starts = buffers.ints(size);
            int[] ends = endBuffers.ints(size);
            int position = 0;
            for (int row = 0; row < size; row++) {
                starts[row] = position;
                for (FlatVector each : parts) {
                    BytesVector part = (BytesVector) each;
                    int length = byteCount(part, row);
                    System.arraycopy(part.data(), part.starts()[row], data, position, length);
                    position += length;
                }
                ends[row] = position;
            }
            return new BytesVector(data, starts, ends, strict ? buffers.anyNull(parts, size) : null, size);
        };
    }

    /** UPPER or LOWER of batches that are all ASCII. */
    static Kernel asciiCase(String name, boolean toUpper, Kernel exact) {
        Flattener flattener = new Flattener(1);
        Buffers buffers = new Buffers();
        Buffers endBuffers = new Buffers();
        return (arguments, size) -> {
            FlatVector[] flat = flattener.flatten(arguments);
            BytesVector texts = (BytesVector) flat[0];
            byte[] data = buffers.bytes(totalBytes(name, flat, size));
            int[] starts = buffers.ints(size);
            int[] ends = endBuffers.ints(size);
            int position = 0;
            for (int row = 0; row < size; row++) {
                int start = texts.starts()[row];
                int length = byteCount(texts, row);
                if (!changeAsciiCase(texts.data(), start, start + length, data, position, toUpper)) {
                    return exact.apply(flat, size);
                }
                starts[row] = position;
                position += length;
                ends[row] = position;
            }
            return new BytesVector(data, starts, ends, texts.nulls(), size);
        };
    }

    /** Copies text in one case. Returns false if it is not all ASCII, and so the copy is of no use. */
    static boolean changeAsciiCase(byte[] from, int start, int end, byte[] to, int offset, boolean toUpper) {
        int first = toUpper ? 'a' : 'A';
        int signs = 0;
        for (int i = 0; i < end - start; i++) {
            int value = from[start + i];
            signs |= value;
            int isLetter = ((first - 1 - value) & (value - first - 26)) >>> 31;
            to[offset + i] = (byte) (value ^ (isLetter << 5));
        }
        return signs >= 0;
    }

    private static int totalBytes(String name, FlatVector[] parts, int size) {
        long total = 0;
        for (FlatVector part : parts) {
            for (int row = 0; row < size; row++) {
                total += byteCount((BytesVector) part, row);
            }
        }
        return Calls.checkBatchBytes(name, total);
    }

    private static int byteCount(BytesVector texts, int row) {
        return texts.isNull(row) ? 0 : texts.ends()[row] - texts.starts()[row];
    }
}
