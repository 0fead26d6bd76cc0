package org.legacyfmt.testing.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Ticks;

/** A digest of rows that ignores their order, as the files of expected values hold it: a sum of SHA-256 prefixes. */
public final class Digest {
    private long rows;
    private long sum;

    public static Digest of(FormatTable table, List<Integer> columns) {
        Digest digest = new Digest();
        Scans.forEachRow(table, ScanRequest.of(columns), row -> {
            StringJoiner line = new StringJoiner("\t");
            for (int i = 0; i < row.size(); i++) {
                line.add(text(Scans.type(table, columns.get(i)), row.get(i)));
            }
            digest.add(line.toString());
        });
        return digest;
    }

    public void add(String line) {
        rows++;
        sum += Longs.fromByteArray(Hashing.sha256().hashString(line, UTF_8).asBytes());
    }

    public long rows() {
        return rows;
    }

    public String hex() {
        return HexFormat.of().toHexDigits(sum);
    }

    private static String text(DataType type, @Nullable Object value) {
        if (value == null) {
            return "\\N";
        }
        if (value instanceof Double number && number.isNaN()) {
            return "NaN";
        }
        HexFormat hex = HexFormat.of();
        return switch (type.kind()) {
            case DECIMAL -> ((BigDecimal) value).stripTrailingZeros().toPlainString();
            case REAL -> hex.toHexDigits(Float.floatToIntBits(((Double) value).floatValue()));
            case DOUBLE -> hex.toHexDigits(Double.doubleToLongBits((Double) value));
            case VARBINARY -> hex.formatHex((byte[]) value);
            case DATE -> Long.toString(((LocalDate) value).toEpochDay());
            case TIME, DURATION -> nanos((Duration) value);
            case TIMESTAMP, TIMESTAMP_TZ ->
                nanos(Ticks.sinceEpoch((LocalDateTime) value).plusDays(Ticks.EPOCH_DAY));
            // An interval has no agreed spelling, so only its presence counts.
            case INTERVAL -> "?";
            case ARRAY ->
                ((List<?>) value)
                        .stream().map(item -> text(type.element(), item)).collect(Collectors.joining(",", "[", "]"));
            default ->
                value.toString()
                        .replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\r", "\\r")
                        .replace("\n", "\\n");
        };
    }

    private static String nanos(Duration duration) {
        return Ticks.seconds(duration).unscaledValue().toString();
    }
}
