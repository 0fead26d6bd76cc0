package org.legacyfmt.sqlite1;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.collect.Lists;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.sqlite1.storage.IndexEntries;
import org.legacyfmt.sqlite1.typing.ColumnType;
import org.legacyfmt.sqlite1.typing.TableTypes;
import org.legacyfmt.sqlite1.typing.TextCodec;

/** Turns filters into the keys of an index, which answers only equality of bytes on all of its columns. */
final class IndexKeys {
    private static final int MAX_KEYS = 1024;

    private IndexKeys() {}

    /** The distinct keys under which every wanted row lies, if the filters come down to a few. */
    static Optional<Collection<byte[]>> of(
            List<Integer> columns, ScanRequest request, TableTypes types, TextCodec codec) {
        List<List<byte[]>> choices = new ArrayList<>();
        long count = 1;
        for (int column : columns) {
            Optional<List<byte[]>> spellings =
                    spellings(request.filter(column), types.columns().get(column), codec);
            if (spellings.isEmpty()) {
                return Optional.empty();
            }
            count *= spellings.get().size();
            if (count > MAX_KEYS) {
                return Optional.empty();
            }
            choices.add(spellings.get());
        }
        Set<byte[]> keys = new TreeSet<>(Arrays::compare);
        Lists.cartesianProduct(choices).forEach(values -> keys.add(key(values)));
        return Optional.of(keys);
    }

    private static Optional<List<byte[]>> spellings(ColumnFilter filter, ColumnType type, TextCodec codec) {
        Optional<List<Object>> points = filter.points();
        if (points.isEmpty() || !(type.spelledAsPrinted() || points.get().isEmpty())) {
            return Optional.empty();
        }
        List<byte[]> spellings = new ArrayList<>();
        for (Object point : points.get()) {
            Optional<byte[]> spelling = type.type().kind().isText()
                    ? codec.onlySpelling((String) point)
                    : Optional.of(point.toString().getBytes(US_ASCII));
            if (spelling.isEmpty()) {
                return Optional.empty();
            }
            spellings.add(spelling.get());
        }
        if (filter.accepts(null)) {
            spellings.add(new byte[0]);
        }
        return Optional.of(spellings);
    }

    private static byte[] key(List<byte[]> values) {
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        for (int i = 0; i < values.size(); i++) {
            key.writeBytes(values.get(i));
            key.write(i + 1 < values.size() ? IndexEntries.SEPARATOR : 0);
        }
        return key.toByteArray();
    }
}
