package org.legacyfmt.function.text;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Flattener;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.SelectingKernel;
import org.legacyfmt.function.registry.RecentResults;

/** Tests its first argument with a matcher made from the others, which it keeps until they change. */
public final class MatchKernel extends SelectingKernel {
    private static final int MAX_PATTERNS = Batch.MAX_ROWS;

    private final RecentResults<List<String>, TextMatcher> matchers;
    private final Gatherer gatherer = new Gatherer();
    private final Flattener flattener;
    /** The matchers of the current batch, by the entries of its dictionary of patterns. */
    private @Nullable TextMatcher[] byEntry = {};

    public MatchKernel(int argumentCount, Function<List<String>, TextMatcher> compiler) {
        this.matchers = new RecentResults<>(compiler);
        this.flattener = new Flattener(argumentCount - 1);
    }

    @Override
    protected int test(Vector[] arguments, int size, int[] rows) {
        BytesVector texts = (BytesVector) gatherer.flatten(arguments[0]);
        Vector[] settings = Arrays.copyOfRange(arguments, 1, arguments.length);
        FlatVector[] flat = flattener.flatten(settings);
        int[] codes = patternCodes(settings);
        byte[] data = texts.data();
        int[] starts = texts.starts();
        int[] ends = texts.ends();
        int count = 0;
        for (int row = 0; row < size; row++) {
            TextMatcher matcher = texts.isNull(row)
                    ? null
                    : codes == null ? matcherAt(flat, row) : matcherOfEntry(codes[row], flat, row);
            rows[count] = row;
            count += matcher != null && matcher.matches(data, starts[row], ends[row]) ? 1 : 0;
        }
        return count;
    }

    /** The codes of the patterns, if those come from a small dictionary, as a constant does, and nothing else varies. */
    private int @Nullable [] patternCodes(Vector[] settings) {
        boolean isRestFixed = Arrays.stream(settings)
                .skip(1)
                .allMatch(each -> each instanceof DictionaryVector coded && coded.isConstant());
        if (!isRestFixed
                || !(settings[0] instanceof DictionaryVector patterns)
                || patterns.dictionary().size() > MAX_PATTERNS) {
            return null;
        }
        byEntry = new TextMatcher[patterns.dictionary().size()];
        return patterns.codes();
    }

    private @Nullable TextMatcher matcherOfEntry(int entry, FlatVector[] settings, int row) {
        if (byEntry[entry] == null) {
            byEntry[entry] = matcherAt(settings, row);
        }
        return byEntry[entry];
    }

    private @Nullable TextMatcher matcherAt(FlatVector[] settings, int row) {
        String[] texts = new String[settings.length];
        for (int i = 0; i < texts.length; i++) {
            if (settings[i].isNull(row)) {
                return null;
            }
            texts[i] = ((BytesVector) settings[i]).text(row);
        }
        return matchers.of(List.of(texts));
    }
}
