package org.legacyfmt.expression;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.error.Excerpt;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** Parses text as JSON. */
public final class JsonSyntax {
    private static final JsonFactory JSON = JsonFactory.builder()
            // The default pool is thread-local, and would keep our class loader alive.
            .recyclerPool(JsonRecyclerPools.newConcurrentDequePool())
            .build();

    private JsonSyntax() {}

    public static JsonParser parser(String text) throws IOException {
        return JSON.createParser(text.toCharArray());
    }

    /** Reads the first bytes of an array. */
    public static JsonParser parser(byte[] utf8, int length) throws IOException {
        return JSON.createParser(utf8, 0, length);
    }

    public static boolean isValid(String text) {
        try (JsonParser parser = parser(text)) {
            return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
        } catch (IOException e) {
            return false;
        }
    }

    public static String check(String text) {
        if (!isValid(text)) {
            throw invalid(text, null);
        }
        return text;
    }

    /** The characters of a JSON string. */
    public static String unquote(String string) {
        try (JsonParser parser = parser(string)) {
            return parser.nextTextValue();
        } catch (IOException e) {
            throw invalid(string, e);
        }
    }

    public static QueryException invalid(String text, @Nullable IOException cause) {
        return new QueryException(SqlState.INVALID_CAST, Excerpt.of(text) + " is not valid JSON", cause);
    }
}
