package org.legacyfmt.q.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.FileStamp;

/** What a file is, by its first bytes. */
public enum FileKind {
    /** A flat or keyed table. */
    TABLE,
    /** A serialized vector of symbols, such as a domain. */
    SYMBOLS,
    /** A vector or list in the form that a column has on disk. */
    VECTOR,
    /** Any other serialized data: a dictionary, a list or an atom. A function is no data. */
    VALUE,
    LOG,
    /** It starts like a file of q's, or is empty and named like one, but is too short to be any. */
    CUT,
    /** Encrypted, or compressed and damaged: a file of q's that may well be a table. */
    SEALED,
    /** The user may not read it, so it could be anything. */
    FORBIDDEN,
    OTHER;

    public static final String CUT_DESCRIPTION = "it is empty or cut off, and may have been a table of q's";

    private static final int HEAD = 16;
    private static final int SHORTEST_VALUE = 4;
    private static final int LIST_HEADER = 8;

    /** The first byte, and then a space or the name of a domain. */
    private static final Pattern VECTOR_HEADER =
            Pattern.compile("[\\xfd-\\xff] .*|[\\xfe\\xff][A-Za-z][\\w.]*(\\x00\\x00.*|\\x00?)", Pattern.DOTALL);

    /** Names in capitals are left out, since marker files such as {@code DONE} have them. */
    private static final Pattern TABLE_NAME = Pattern.compile("(?=.*[a-z])[A-Za-z]\\w*");

    public static FileKind of(Path path, ReadContext context) {
        if (!Files.isRegularFile(path)) {
            return OTHER;
        }
        if (!Files.isReadable(path)) {
            return FORBIDDEN;
        }
        // A file may be growing, so plain files are told by one read that does not mind a change.
        byte[] head = DataFile.head(path, HEAD);
        if (head.length == 0) {
            return TABLE_NAME.matcher(FilePaths.name(path)).matches() ? CUT : OTHER;
        }
        FileKind kind = QFile.isWrapped(Arrays.copyOf(head, BlockTable.MAGIC_LENGTH))
                ? ofWrapped(path, context)
                : ofContent(head);
        return (kind == VALUE || kind == OTHER) && LogFile.isLog(path) ? LOG : kind;
    }

    /** Whether a file of this kind is worth opening as a table, if only to say why it cannot be read. */
    public boolean mayBeTable() {
        return this == TABLE || this == SEALED;
    }

    public boolean isVariable() {
        return this == SYMBOLS || this == VECTOR || this == VALUE;
    }

    static FileKind of(QFile file) {
        return ofContent(file.copy(0, (int) Math.min(file.size(), HEAD)));
    }

    private static FileKind ofWrapped(Path path, ReadContext context) {
        try (QFile file = QFile.open(FileStamp.of(path), context)) {
            return of(file);
        } catch (FormatException e) {
            if (e.fault() == Fault.UNREADABLE) {
                throw e;
            }
            return SEALED;
        }
    }

    private static FileKind ofContent(byte[] head) {
        String text = new String(head, ISO_8859_1);
        if (text.startsWith("\u00ff\u0001")) {
            return head.length < SHORTEST_VALUE ? CUT : ofSerialized(head);
        }
        if (text.equals("\u00ff") || (head.length > 1 && "kxzipped".startsWith(text))) {
            return CUT;
        }
        return VECTOR_HEADER.matcher(text).matches() ? VECTOR : OTHER;
    }

    private static FileKind ofSerialized(byte[] head) {
        int type = head[2];
        if (type == TypeCodes.TABLE || (TypeCodes.isDictionary(type) && head[3] == TypeCodes.TABLE)) {
            return TABLE;
        }
        if (type == TypeCodes.LIST) {
            // An empty list holds nothing.
            return head.length > LIST_HEADER ? VALUE : head.length < LIST_HEADER ? CUT : OTHER;
        }
        if (type >= TypeCodes.LAMBDA && !TypeCodes.isDictionary(type)) {
            return OTHER;
        }
        return type == QType.SYMBOL.code() ? SYMBOLS : VALUE;
    }
}
