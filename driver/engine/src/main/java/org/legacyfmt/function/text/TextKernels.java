package org.legacyfmt.function.text;

import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.legacyfmt.core.io.StoredText;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Calls;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.TextBuffer;
import org.legacyfmt.expression.ValueLimits;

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
                    BytesVector.copyValue(part.data(), part.starts()[row], data, position, length);
                    position += length;
                }
                ends[row] = position;
            }
            return new BytesVector(data, starts, ends, strict ? buffers.anyNull(parts, size) : null, size);
        };
    }

    /** Joins the texts that are not NULL, with the first argument between them. */
    static Kernel joining(String name, int argumentCount) {
        Flattener flattener = new Flattener(argumentCount);
        TextBuffer results = new TextBuffer();
        return (arguments, size) -> {
            FlatVector[] parts = flattener.flatten(arguments);
            BytesVector separators = (BytesVector) parts[0];
            results.clear(size);
            for (int row = 0; row < size; row++) {
                boolean isFirst = true;
                for (int i = 1; i < parts.length && !separators.isNull(row); i++) {
                    if (!parts[i].isNull(row)) {
                        BytesVector part = (BytesVector) parts[i];
                        results.append(
                                separators.data(),
                                separators.starts()[row],
                                isFirst ? separators.starts()[row] : separators.ends()[row]);
                        results.append(part.data(), part.starts()[row], part.ends()[row]);
                        Calls.checkBatchBytes(name, results.length());
                        isFirst = false;
                    }
                }
                results.endRow(row);
            }
            return results.build(separators.nulls(), size);
        };
    }

    /** UPPER or LOWER, character by character. Unless it {@code mapsAll}, a batch that is not ASCII goes to the exact kernel. */
    static Kernel changeCase(String name, boolean toUpper, boolean mapsAll, Kernel exact) {
        Flattener flattener = new Flattener(1);
        Buffers buffers = new Buffers();
        Buffers endBuffers = new Buffers();
        IntUnaryOperator mapping = toUpper ? Character::toUpperCase : Character::toLowerCase;
        return (arguments, size) -> {
            FlatVector[] flat = flattener.flatten(arguments);
            BytesVector texts = (BytesVector) flat[0];
            byte[] data = buffers.bytes(totalBytes(name, flat, size) / 2 * 3 + 2 * Long.BYTES);
            int[] starts = buffers.ints(size);
            int[] ends = endBuffers.ints(size);
            int position = 0;
            for (int row = 0; row < size; row++) {
                int start = texts.starts()[row];
                int end = start + byteCount(texts, row);
                if (!mapsAll && StoredText.asciiEnd(texts.data(), start, end) < end) {
                    return exact.apply(flat, size);
                }
                starts[row] = position;
                position = Utf8.changeCase(texts.data(), start, end, data, position, toUpper, mapping);
                ends[row] = position;
            }
            return new BytesVector(data, starts, ends, texts.nulls(), size);
        };
    }

    /** LPAD or RPAD, with a filler of one ASCII character. A batch that grows beyond the limit for one text goes to the exact kernel. */
    static Kernel pad(boolean before, char filler, Kernel exact) {
        Flattener flattener = new Flattener(3);
        Buffers buffers = new Buffers();
        TextBuffer results = new TextBuffer();
        return (arguments, size) -> {
            FlatVector[] flat = flattener.flatten(arguments);
            BytesVector texts = (BytesVector) flat[0];
            long[] lengths = ((LongVector) flat[1]).values();
            boolean[] nulls = buffers.anyNull(flat, size);
            results.clear(size);
            for (int row = 0; row < size; row++) {
                long length = nulls != null && nulls[row] ? 0 : Math.max(0, lengths[row]);
                if (length > ValueLimits.MAX_TEXT_LENGTH - results.length()) {
                    return exact.apply(arguments, size);
                }
                int start = texts.starts()[row];
                int end = Utf8.skip(texts.data(), start, texts.ends()[row], length);
                int missing = (int) length - Utf8.length(texts.data(), start, end);
                results.repeatAscii(filler, before ? missing : 0);
                results.append(texts.data(), start, end);
                results.repeatAscii(filler, before ? 0 : missing);
                results.endRow(row);
            }
            return results.build(nulls, size);
        };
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
