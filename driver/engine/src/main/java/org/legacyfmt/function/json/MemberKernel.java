package org.legacyfmt.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import org.legacyfmt.core.vector.BytesVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.expression.Buffers;
import org.legacyfmt.expression.Gatherer;
import org.legacyfmt.expression.JsonSyntax;
import org.legacyfmt.expression.Kernel;
import org.legacyfmt.expression.TextBuffer;

/**
 * Takes one member out of each object. Making a parser costs more than parsing a small document, so a batch is copied
 * into lines, which one parser reads in one pass. A batch with a row that is not one valid value goes to the exact kernel.
 */
final class MemberKernel implements Kernel {
    /** Jackson tells the encoding from the first four bytes. */
    private static final int LEADING_BLANKS = 4;

    private final String name;
    private final boolean unquotes;
    private final Kernel exact;
    private final Gatherer gatherer = new Gatherer();
    private final Buffers buffers = new Buffers();
    private final TextBuffer lines = new TextBuffer();
    private final TextBuffer results = new TextBuffer();

    /** Where the last member of that name lies in the current row; the start is negative if there is none. */
    private int start;

    private int end;

    MemberKernel(String name, boolean unquotes, Kernel exact) {
        this.name = name;
        this.unquotes = unquotes;
        this.exact = exact;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        BytesVector rows = intoLines((BytesVector) gatherer.flatten(arguments[0]), size);
        boolean[] nulls = buffers.flags(size);
        results.clear(size);
        try (JsonParser parser = JsonSyntax.parser(rows.data(), lines.length())) {
            for (int row = 0; row < size; row++) {
                start = -1;
                if (!rows.isNull(row) && !readValue(parser, rows.starts()[row], rows.ends()[row])) {
                    return exact.apply(arguments, size);
                }
                nulls[row] = start < 0 || !appendMember(rows.data());
                results.endRow(row);
            }
            return parser.nextToken() == null ? results.build(nulls, size) : exact.apply(arguments, size);
        } catch (IOException e) {
            return exact.apply(arguments, size);
        }
    }

    private BytesVector intoLines(BytesVector texts, int size) {
        lines.clear(size);
        lines.repeatAscii(' ', LEADING_BLANKS);
        for (int row = 0; row < size; row++) {
            if (!texts.isNull(row)) {
                lines.append(texts.data(), texts.starts()[row], texts.ends()[row]);
                lines.appendAscii('\n');
            }
            lines.endRow(row);
        }
        return lines.build(texts.nulls(), size);
    }

    /** Says whether the next value lies within the line. */
    private boolean readValue(JsonParser parser, int lineStart, int lineEnd) throws IOException {
        JsonToken first = parser.nextToken();
        if (first == null || parser.currentTokenLocation().getByteOffset() < lineStart) {
            return false;
        }
        if (first != JsonToken.START_OBJECT) {
            parser.skipChildren().finishToken();
        }
        while (first == JsonToken.START_OBJECT && parser.nextToken() == JsonToken.FIELD_NAME) {
            boolean isWanted = name.equals(parser.currentName());
            JsonToken value = parser.nextToken();
            if (isWanted) {
                start = (int) parser.currentTokenLocation().getByteOffset();
                parser.skipChildren().finishToken();
                end = value.isStructStart() || value == JsonToken.VALUE_STRING
                        ? (int) parser.currentLocation().getByteOffset()
                        : start + parser.getTextLength();
            } else {
                parser.skipChildren();
            }
        }
        return parser.currentLocation().getByteOffset() <= lineEnd;
    }

    /** Returns false for a member that gives NULL. */
    private boolean appendMember(byte[] data) {
        if (unquotes && data[start] == 'n') {
            return false;
        }
        if (!unquotes || data[start] != '"') {
            results.append(data, start, end);
        } else if (hasEscape(data)) {
            results.append(JsonSyntax.unquote(new String(data, start, end - start, UTF_8))
                    .getBytes(UTF_8));
        } else {
            results.append(data, start + 1, end - 1);
        }
        return true;
    }

    private boolean hasEscape(byte[] data) {
        for (int position = start; position < end; position++) {
            if (data[position] == '\\') {
                return true;
            }
        }
        return false;
    }
}
