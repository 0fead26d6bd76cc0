package org.legacyfmt.hyper;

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
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.core.type.Ticks;

/** The count of a table's rows, and a digest of them that ignores their order. */
record RowDigest(long rows, String digest) {
    private static final LocalDateTime UNIX_EPOCH = LocalDate.EPOCH.atStartOfDay();

    static RowDigest of(FormatTable table) {
        long[] countAndSum = new long[2];
        Extracts.forEachRow(table, ScanRequest.of(table.allColumns()), row -> {
            countAndSum[0]++;
            countAndSum[1] += Longs.fromByteArray(
                    Hashing.sha256().hashBytes(line(table, row).getBytes(UTF_8)).asBytes());
        });
        return new RowDigest(countAndSum[0], HexFormat.of().toHexDigits(countAndSum[1]));
    }

    private static String line(FormatTable table, List<Object> row) {
        StringJoiner line = new StringJoiner("\t");
        for (int column = 0; column < row.size(); column++) {
            Object value = row.get(column);
            line.add(value == null ? "\\N" : text(Extracts.type(table, column).kind(), value));
        }
        return line.toString();
    }

    private static String text(Kind kind, Object value) {
        if (value instanceof Double number && number.isNaN()) {
            return "NaN";
        }
        HexFormat hex = HexFormat.of();
        return switch (kind) {
            case DECIMAL -> ((BigDecimal) value).stripTrailingZeros().toPlainString();
            case REAL -> hex.toHexDigits(Float.floatToIntBits(((Double) value).floatValue()));
            case DOUBLE -> hex.toHexDigits(Double.doubleToLongBits((Double) value));
            case VARBINARY -> hex.formatHex((byte[]) value);
            case DATE -> Long.toString(((LocalDate) value).toEpochDay());
            case TIME -> nanos((Duration) value);
            case TIMESTAMP, TIMESTAMP_TZ -> nanos(Duration.between(UNIX_EPOCH, (LocalDateTime) value));
            case INTERVAL -> "?";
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
