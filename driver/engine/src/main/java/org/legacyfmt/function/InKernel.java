package org.legacyfmt.function;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DoubleVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Values;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.SelectingKernel;

/** Tests whether a key is one of a set of constants. */
final class InKernel extends SelectingKernel {
    private record Members(Set<Object> all, @Nullable LongSet longs) {}

    private final Members members;
    private final Gatherer gatherer = new Gatherer();
    private final Buffers buffers = new Buffers();

    private InKernel(Members members) {
        this.members = members;
    }

    static Supplier<Kernel> over(Constant array) {
        Supplier<Members> members = Suppliers.memoize(() -> membersOf(array));
        return () -> new InKernel(members.get());
    }

    @Override
    protected int test(Vector[] arguments, int size, int[] rows) {
        FlatVector values = gatherer.flatten(arguments[0]);
        if (RangeTest.fits(values, values) && members.longs != null) {
            return members.longs.select(RangeTest.words(values, size, buffers), size, rows);
        }
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (!values.isNull(row) && members.all.contains(hashable(values, row))) {
                rows[count++] = row;
            }
        }
        return count;
    }

    private static Members membersOf(Constant array) {
        List<?> values = (List<?>) requireNonNull(array.value());
        VectorBuilder builder = new VectorBuilder(array.type().element(), values.size());
        values.forEach(builder::append);
        FlatVector vector = builder.build();
        Set<Object> all = new HashSet<>();
        IntStream.range(0, vector instanceof DoubleVector ? 0 : vector.size())
                .forEach(row -> all.add(hashable(vector, row)));
        return new Members(
                all,
                RangeTest.fits(vector, vector) && vector.size() > 0
                        ? new LongSet(
                                Arrays.copyOf(RangeTest.words(vector, vector.size(), new Buffers()), vector.size()))
                        : null);
    }

    private static Object hashable(FlatVector vector, int row) {
        if (vector instanceof BytesVector bytes) {
            return ByteBuffer.wrap(bytes.data(), bytes.starts()[row], bytes.ends()[row] - bytes.starts()[row]);
        }
        return Values.units(vector, row);
    }
}
