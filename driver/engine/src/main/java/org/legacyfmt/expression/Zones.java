package org.legacyfmt.expression;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Time zones by name. Each method throws {@code DateTimeException} at a name that it does not know. */
public final class Zones {
    private static final ImmutableMap<String, String> BY_LOWER_CASE =
            Maps.uniqueIndex(ZoneId.getAvailableZoneIds(), Ascii::toLowerCase);

    /** Abbreviations name an offset and not a place. Where one has several meanings, this is PostgreSQL's. */
    private static final ImmutableMap<String, ZoneOffset> ABBREVIATIONS = abbreviations("""
        -10 HST
        -09 AKST
        -08 PST AKDT
        -07 MST PDT
        -06 CST MDT
        -05 EST CDT COT PET
        -04 AST EDT BOT
        -03:30 NST
        -03 ADT BRT UYT
        -02:30 NDT
        -02 BRST
        +00 Z ZULU UT UTC UCT GMT WET
        +01 CET MET MEZ BST WETDST WAT
        +02 CEST MEST MESZ CETDST METDST EET SAST IST
        +03 EEST EETDST EAT IDT
        +04:30 AFT
        +05 PKT UZT
        +05:45 NPT
        +06 BDT
        +06:30 MMT
        +07 ICT
        +08 HKT AWST MYT PHT
        +09 JST KST
        +09:30 ACST
        +10 AEST
        +10:30 ACDT
        +11 AEDT
        +12 NZST NZT FJT
        +13 NZDT
        """);

    private static final ImmutableMap<String, String> PLACES =
            ImmutableMap.of("msk", "Europe/Moscow", "sgt", "Asia/Singapore");
    private static final Pattern OFFSET = Pattern.compile(
            "(?<name>[A-Za-z]{3,6})?(?<sign>[+-])?(?<hours>\\d\\d??)(?::?(?<minutes>\\d\\d)(?::(?<seconds>\\d\\d))?)?");

    private Zones() {}

    /** A zone as AT TIME ZONE names it. An offset is POSIX's, as in PostgreSQL: {@code +01:00} is west of Greenwich. */
    public static ZoneId named(String name) {
        return find(name, false);
    }

    /** A zone at the end of a timestamp, where a bare offset is ISO's: {@code +01:00} is east of Greenwich. */
    public static ZoneId inLiteral(String name) {
        return find(name, true);
    }

    /** A local time's instant. Where clocks go back, that is the later one. */
    public static LocalDateTime toUtc(LocalDateTime local, ZoneId zone) {
        return LocalDateTime.ofInstant(
                local.atZone(zone).withLaterOffsetAtOverlap().toInstant(), ZoneOffset.UTC);
    }

    public static LocalDateTime toLocal(LocalDateTime utc, ZoneId zone) {
        return LocalDateTime.ofInstant(utc.toInstant(ZoneOffset.UTC), zone);
    }

    private static ZoneId find(String name, boolean isInLiteral) {
        String lower = Ascii.toLowerCase(name);
        ZoneOffset abbreviated = ABBREVIATIONS.get(lower);
        if (abbreviated != null) {
            return abbreviated;
        }
        String place = BY_LOWER_CASE.getOrDefault(lower, PLACES.get(lower));
        if (place != null) {
            return ZoneId.of(place);
        }
        Matcher offset = OFFSET.matcher(name);
        if (!offset.matches()) {
            throw new DateTimeException("unknown zone");
        }
        int sign = ("-".equals(offset.group("sign")) ? -1 : 1) * (isInLiteral && offset.group("name") == null ? 1 : -1);
        return ZoneOffset.ofHoursMinutesSeconds(
                sign * number(offset.group("hours")),
                sign * number(offset.group("minutes")),
                sign * number(offset.group("seconds")));
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private static ImmutableMap<String, ZoneOffset> abbreviations(String table) {
        ImmutableMap.Builder<String, ZoneOffset> offsets = ImmutableMap.builder();
        table.lines()
                .map(Splitter.on(' ')::splitToList)
                .forEach(words -> words.stream()
                        .skip(1)
                        .forEach(name -> offsets.put(Ascii.toLowerCase(name), ZoneOffset.of(words.get(0)))));
        return offsets.buildOrThrow();
    }
}
