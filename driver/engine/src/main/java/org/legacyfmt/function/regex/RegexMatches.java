package org.legacyfmt.function.regex;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.expression.ValueLimits;
import org.legacyfmt.function.registry.Invocation;
import org.legacyfmt.function.text.Texts;

/** The matches in one text. After an empty one it moves on by a whole character, not by half a surrogate pair. */
final class RegexMatches {
    private final Invocation call;
    private final Regex regex;
    private final String text;
    private int from;

    RegexMatches(Invocation call, Regex regex, String text) {
        this.call = call;
        this.regex = regex.on(text);
        this.text = text;
        this.from = text.contains(regex.requiredText()) ? 0 : text.length() + 1;
    }

    /** Starts at a position that counts characters from 1. */
    RegexMatches from(long position) {
        if (position < 1) {
            throw call.invalid("the start " + position + " is before the first character");
        }
        from = Math.max(from, position - 1 > Texts.length(text) ? text.length() + 1 : Texts.offset(text, position - 1));
        return this;
    }

    boolean next() {
        if (from > text.length() || !regex.find(from)) {
            return false;
        }
        int end = end(0);
        from = end > start(0) ? end : end < text.length() ? text.offsetByCodePoints(end, 1) : end + 1;
        return true;
    }

    /** Moves to the match with this number, from 1. */
    boolean skipTo(long occurrence) {
        if (occurrence < 1) {
            throw call.invalid("there is no match number " + occurrence);
        }
        boolean found = true;
        for (long number = 1; found && number <= occurrence; number++) {
            found = next();
        }
        return found;
    }

    int start(int group) {
        return regex.start(group);
    }

    int end(int group) {
        return regex.end(group);
    }

    /** Null if the pattern has no such group, or it took no part in the match. */
    @Nullable
    String group(int number) {
        return number > regex.groupCount() || start(number) < 0 ? null : text.substring(start(number), end(number));
    }

    @Nullable
    String requireGroup(long number) {
        if (number < 0 || number > regex.groupCount()) {
            throw call.invalid("the pattern has no group " + number);
        }
        return group((int) number);
    }

    /** The group that PostgreSQL means by a number: in a pattern without groups, the first is the whole match. */
    int subexpression(long number) {
        if (number < 0) {
            throw call.invalid("the pattern has no group " + number);
        }
        return number == 1 && regex.groupCount() == 0 ? 0 : Ints.saturatedCast(number);
    }

    /** The groups in parentheses, or else the whole match. */
    List<@Nullable String> groups() {
        List<@Nullable String> groups = new ArrayList<>();
        long length = 0;
        for (int number = Math.min(1, regex.groupCount()); number <= regex.groupCount(); number++) {
            length += end(number) - start(number);
            ValueLimits.checkLength(length);
            groups.add(group(number));
        }
        return Collections.unmodifiableList(groups);
    }

    List<@Nullable Object> all(Function<RegexMatches, @Nullable Object> part) {
        List<@Nullable Object> parts = new ArrayList<>();
        while (next()) {
            parts.add(part.apply(this));
            ValueLimits.checkElements(parts.size());
        }
        return Collections.unmodifiableList(parts);
    }
}
