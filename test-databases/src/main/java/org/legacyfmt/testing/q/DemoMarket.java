package org.legacyfmt.testing.q;

import com.google.common.primitives.Ints;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** Makes {@code demo/market}: four days of invented trades and quotes in green coffee, in dollars for a kilogram. */
public final class DemoMarket {
    private static final List<String> ORIGINS = List.of("BRA", "COL", "ETH", "GTM", "KEN", "IDN");
    private static final List<Integer> OPENING_CENTS = List.of(410, 485, 640, 520, 735, 560);
    private static final int QUOTES_PER_DAY = 90;
    private static final Duration OPEN = Duration.parse("PT9H30M");
    private static final Duration QUOTE_INTERVAL = Duration.parse("PT6H30M").dividedBy(QUOTES_PER_DAY);

    private DemoMarket() {}

    /** Takes the folder to write. */
    public static void main(String[] arguments) {
        QWriter market = new QWriter(Path.of(arguments[0]));
        Random random = new Random(2024);
        int[] cents = Ints.toArray(OPENING_CENTS);
        for (int day = 2; day <= 5; day++) {
            String date = "2024.01.0" + day;
            try (QTableWriter trade = market.partition(
                            date, "trade", "time timespan", "sym symbol parted", "price float", "size long");
                    QTableWriter quote = market.partition(
                            date, "quote", "time timespan", "sym symbol parted", "bid float", "ask float")) {
                for (int origin = 0; origin < cents.length; origin++) {
                    cents[origin] = writeDay(ORIGINS.get(origin), cents[origin], random, trade, quote);
                }
            }
        }
    }

    /** Walks the bid through one day, with a trade after every other quote or so, and returns where it ends. */
    private static int writeDay(
            String origin, int openingCents, Random random, QTableWriter trade, QTableWriter quote) {
        int bid = openingCents;
        for (int step = 0; step < QUOTES_PER_DAY; step++) {
            bid += random.nextInt(3) - 1;
            int ask = bid + 1 + random.nextInt(3);
            Duration time = OPEN.plus(QUOTE_INTERVAL.multipliedBy(step)).plus(delay(random));
            quote.row(time, origin, bid / 100.0, ask / 100.0);
            if (random.nextBoolean()) {
                int price = random.nextBoolean() ? bid : ask;
                trade.row(time.plus(delay(random)), origin, price / 100.0, 60 * (1 + random.nextInt(20)));
            }
        }
        return bid;
    }

    private static Duration delay(Random random) {
        return Duration.ofNanos(Math.floorMod(random.nextLong(), QUOTE_INTERVAL.toNanos() / 2));
    }
}
