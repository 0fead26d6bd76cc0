package org.legacyfmt.q.storage;

import java.nio.file.Files;
import java.nio.file.Path;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FileStamp;

/** What a file outside a table's folder is, by its first bytes. */
public enum FileKind {
    TABLE,
    SYMBOLS,
    /** Encrypted, or compressed and damaged: a file of q's that may well be a table. */
    SEALED,
    /** Not ours to read, so it could be anything. */
    FORBIDDEN,
    OTHER;

    public static FileKind of(Path path, ReadContext context) {
        if (!Files.isRegularFile(path)) {
            return OTHER;
        }
        if (!Files.isReadable(path)) {
            return FORBIDDEN;
        }
        // A log grows all the time, so plain files are told by one read that does not mind a change.
        byte[] head = DataFile.head(path, BlockTable.MAGIC_LENGTH);
        if (!QFile.isWrapped(head)) {
            return ofContent(head);
        }
        try (QFile file = QFile.open(FileStamp.of(path), context)) {
            return of(file);
        } catch (FormatException e) {
            if (e.fault() == Fault.UNREADABLE) {
                throw e;
            }
            return SEALED;
        }
    }

    /** Whether a file of this kind is worth opening as a table, if only to say why it cannot be read. */
    public boolean mayBeTable() {
        return this == TABLE || this == SEALED;
    }

    /** Whether a plain file starts as q's serialized values and vectors do. */
    public static boolean isQValue(Path path) {
        byte[] head = DataFile.head(path, 2);
        return head.length == 2 && (head[0] & 0xff) >= 0xfd && (head[1] == ' ' || head[1] == 1);
    }

    /** Whether a file starts as only a vector on disk does, or is compressed and no table. */
    static boolean isColumn(Path path, ReadContext context) {
        if (of(path, context) != OTHER || !Files.isRegularFile(path)) {
            return false;
        }
        byte[] head = DataFile.head(path, BlockTable.MAGIC_LENGTH);
        return QFile.isWrapped(head) || (head.length > 1 && (head[0] & 0xff) >= 0xfd && head[1] == ' ');
    }

    static FileKind of(QFile file) {
        return ofContent(file.copy(0, (int) Math.min(file.size(), BlockTable.MAGIC_LENGTH)));
    }

    private static FileKind ofContent(byte[] head) {
        if (head.length < 4 || head[0] != (byte) 0xff || head[1] != 1) {
            return OTHER;
        }
        if (head[2] == TypeCodes.TABLE || (TypeCodes.isDictionary(head[2]) && head[3] == TypeCodes.TABLE)) {
            return TABLE;
        }
        return head[2] == QType.SYMBOL.code() ? SYMBOLS : OTHER;
    }
}
