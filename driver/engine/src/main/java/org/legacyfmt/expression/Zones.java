package org.legacyfmt.expression;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.time.ZoneId;

/** Time zones by name. */
public final class Zones {
    private static final ImmutableMap<String, String> BY_LOWER_CASE =
            Maps.uniqueIndex(ZoneId.getAvailableZoneIds(), Ascii::toLowerCase);

    /** The American abbreviations, which name an offset and not a place. */
    private static final ImmutableMap<String, String> FIXED = ImmutableMap.of(
            "EST", "-05", "EDT", "-04", "CST", "-06", "CDT", "-05", "MST", "-07", "MDT", "-06", "PST", "-08", "PDT",
            "-07");

    private Zones() {}

    /** Reads an offset, or a zone's name in any letter case. Throws {@code DateTimeException} at anything else. */
    public static ZoneId named(String name) {
        return ZoneId.of(BY_LOWER_CASE.getOrDefault(Ascii.toLowerCase(name), Ascii.toUpperCase(name)), FIXED);
    }
}
