package org.legacyfmt.jdbc.type;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class WallClockTest {
    @Test
    void agreesWithValueOfInEveryYear() {
        Random random = new Random(1);
        WallClock clock = WallClock.of(null);
        for (int i = 0; i < 20_000; i++) {
            LocalDateTime time = LocalDateTime.of(1, 1, 1, 0, 0).plusSeconds(random.nextLong(80_000_000_000L));
            Timestamp expected = Timestamp.valueOf(time);
            assertThat(clock.toMillis(time)).as("%s", time).isEqualTo(expected.getTime());
            assertThat(clock.toDateTime(expected.getTime())).isEqualTo(expected.toLocalDateTime());
        }
    }

    @Test
    void theShortCutHoldsAroundEveryClockChangeOfEveryZone() {
        List<String> wrong = new ArrayList<>();
        for (String zone : ZoneId.getAvailableZoneIds()) {
            Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone));
            WallClock clock = WallClock.of(calendar);
            for (ZoneOffsetTransition change : ZoneId.of(zone).getRules().getTransitions()) {
                for (int minutes : new int[] {-1500, -30, 30, 1500}) {
                    LocalDateTime time = change.getDateTimeBefore().plusMinutes(minutes);
                    calendar.clear();
                    calendar.set(
                            time.getYear(),
                            time.getMonthValue() - 1,
                            time.getDayOfMonth(),
                            time.getHour(),
                            time.getMinute(),
                            time.getSecond());
                    if (clock.toMillis(time) != calendar.getTimeInMillis()) {
                        wrong.add(zone + " " + time);
                    }
                }
            }
        }
        assertThat(wrong).isEmpty();
    }
}
