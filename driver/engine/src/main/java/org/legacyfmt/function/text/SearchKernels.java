package org.legacyfmt.function.text;

import java.util.Arrays;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.TextBuffer;
import org.legacyfmt.expression.ValueLimits;

/** {@code replace} and {@code split_part} from UTF-8 to UTF-8, for a constant separator that is not empty. */
final class SearchKernels {
    private SearchKernels() {}

    /** The parts point into the text's own bytes. A batch with a number below 1 goes to the exact kernel. */
    static Kernel splitPart(byte[] separator, Kernel exact) {
        Kernel forward = TextKernels.slicing(3, 2, (data, bounds, number, unused) -> {
                    int found = Utf8.indexOf(data, bounds[0], bounds[1], separator);
                    for (long part = 1; part < number && bounds[0] < bounds[1]; part++) {
                        bounds[0] = found < 0 ? bounds[1] : found + separator.length;
                        found = Utf8.indexOf(data, bounds[0], bounds[1], separator);
                    }
                    bounds[1] = found < 0 ? bounds[1] : found;
                })
                .get();
        Gatherer gatherer = new Gatherer();
        return (arguments, size) -> {
            long[] numbers = ((LongVector) gatherer.flatten(arguments[2])).values();
            return (Arrays.stream(numbers, 0, size).allMatch(number -> number > 0) ? forward : exact)
                    .apply(arguments, size);
        };
    }

    /** A batch that grows beyond the limit for one text goes to the exact kernel, which checks each. */
    static Kernel replace(byte[] old, Kernel exact) {
        Flattener flattener = new Flattener(3);
        Buffers buffers = new Buffers();
        TextBuffer results = new TextBuffer();
        return (arguments, size) -> {
            FlatVector[] flat = flattener.flatten(arguments);
            BytesVector texts = (BytesVector) flat[0];
            BytesVector replacements = (BytesVector) flat[2];
            boolean[] nulls = buffers.anyNull(flat, size);
            byte[] data = texts.data();
            results.clear(size);
            for (int row = 0; row < size; row++) {
                int position = texts.starts()[row];
                int end = nulls != null && nulls[row] ? position : texts.ends()[row];
                for (int found = Utf8.indexOf(data, position, end, old);
                        found >= 0;
                        found = Utf8.indexOf(data, position, end, old)) {
                    results.append(data, position, found);
                    results.append(
                            replacements.data(),
                            replacements.starts()[row],
                            replacements.ends()[row]);
                    position = found + old.length;
                    if (results.length() > ValueLimits.MAX_TEXT_LENGTH) {
                        return exact.apply(arguments, size);
                    }
                }
                results.append(data, position, end);
                results.endRow(row);
            }
            return results.build(nulls, size);
        };
    }
}
