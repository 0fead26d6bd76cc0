package org.legacyfmt.exec;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.LongVector;
import org.legacyfmt.core.vector.ObjectVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;

/** Makes the vectors of one split, each in a form chosen at random. */
final class Encodings {
    private static final long RUBBISH = 3;

    private final List<List<Object>> split;
    private final Random random;
    private final Map<Integer, FlatVector> dictionaries = new HashMap<>();
    private final IdentityHashMap<List<Object>, Integer> places = new IdentityHashMap<>();
    private final List<Vector> made = new ArrayList<>();

    Encodings(List<List<Object>> split, long seed) {
        this.split = split;
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        for (int row = 0; row < split.size(); row++) {
            places.put(split.get(row), row);
        }
    }

    Vector encode(DataType type, int column, List<List<Object>> rows) {
        Vector vector;
        if (column == 0) {
            return DictionaryVector.constant(Values.single(type, split.get(0).get(0)), rows.size());
        } else if (random.nextInt(3) == 0) {
            FlatVector entries = dictionaries.computeIfAbsent(column, unused -> flat(type, column, split));
            vector = new DictionaryVector(
                    entries, rows.stream().mapToInt(places::get).toArray(), rows.size());
        } else {
            vector = flat(type, column, rows);
        }
        made.add(vector);
        return vector;
    }

    /** Spoils the vectors made so far, as a reader that reuses its arrays would. */
    void overwriteAll() {
        for (Vector vector : made) {
            if (vector instanceof DictionaryVector coded) {
                Arrays.fill(coded.codes(), 0);
            } else if (vector instanceof LongVector longs) {
                Arrays.fill(longs.values(), RUBBISH);
            } else if (vector instanceof DoubleVector doubles) {
                Arrays.fill(doubles.values(), (double) RUBBISH);
            } else if (vector instanceof BytesVector bytes) {
                Arrays.fill(bytes.data(), (byte) '?');
            }
        }
        made.clear();
    }

    private FlatVector flat(DataType type, int column, List<List<Object>> rows) {
        if (type.kind() == Kind.DECIMAL && random.nextInt(4) == 0) {
            Object[] units = rows.stream()
                    .map(row -> row.get(column) instanceof BigDecimal value ? value.unscaledValue() : null)
                    .toArray();
            return new ObjectVector(units, units.length);
        }
        VectorBuilder builder = new VectorBuilder(type, rows.size() + 3);
        rows.forEach(row -> builder.append(row.get(column)));
        FlatVector vector = builder.build();
        for (int row = 0; row < rows.size(); row++) {
            if (vector.isNull(row) && vector instanceof LongVector longs) {
                longs.values()[row] = RUBBISH;
            } else if (vector.isNull(row) && vector instanceof DoubleVector doubles) {
                doubles.values()[row] = (double) RUBBISH;
            }
        }
        return vector;
    }
}
