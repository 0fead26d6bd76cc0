package org.legacyfmt.expression;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import com.google.common.math.LongMath;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TextBufferTest {
    @Property(tries = 2000, seed = "1")
    void digitsAreThoseOfTheNumberFilledToTheWidth(@ForAll long seed) {
        Random random = new Random(seed);
        long number = random.nextInt(4) == 0
                ? LongMath.pow(10, random.nextInt(19)) - random.nextInt(2)
                : random.nextLong() >>> random.nextInt(1, 64);
        int width = random.nextInt(22);
        char fill = random.nextBoolean() ? '0' : ' ';
        TextBuffer buffer = new TextBuffer();
        buffer.clear(1);

        buffer.appendDigits(number, width, fill);
        buffer.appendAscii('.');
        buffer.endRow(0);

        assertThat(buffer.build(null, 1).text(0)).isEqualTo(Strings.padStart(Long.toString(number), width, fill) + ".");
    }
}
