package org.legacyfmt.cli.export;

import com.google.common.base.Enums;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;

/** Reads a column's type back from the manifest, which may describe tables that are not open. */
final class ManifestTypes {
    private static final String ARRAY = " ARRAY";
    private static final Pattern LEAF =
            Pattern.compile("([A-Z ]+)(?:\\((?:(\\d{1,9}),)?(\\d{1,9})\\))?( WITH TIME ZONE)?");

    private ManifestTypes() {}

    /** The reverse of {@link DataType#toString}, as far as a script needs it: a row, or a name unknown, is text. */
    static DataType parse(String text) {
        if (text.endsWith(ARRAY)) {
            return DataType.array(parse(text.substring(0, text.length() - ARRAY.length())));
        }
        Matcher leaf = LEAF.matcher(text);
        if (!leaf.matches()) {
            return DataType.VARCHAR;
        }
        Kind kind = leaf.group(1).startsWith("INTERVAL DAY")
                ? Kind.DURATION
                : leaf.group(4) != null
                        ? Kind.TIMESTAMP_TZ
                        : Enums.getIfPresent(Kind.class, leaf.group(1)).or(Kind.VARCHAR);
        return new DataType(kind, number(leaf.group(2)), kind.isScaled() ? number(leaf.group(3)) : 0, List.of(), null);
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
