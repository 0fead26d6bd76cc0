package org.legacyfmt.exec.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.exec.flow.Scope;

/**
 * One operator's temporary file, made at the first write and removed with its scope. All the operator's runs share it,
 * so they need one descriptor. It uses no channel, as an interrupt would close that. Thread-safe.
 */
public final class SpillFile {
    record Block(long offset, int length) {}

    private final Scope scope;
    private @Nullable Path path;
    private @Nullable RandomAccessFile file;
    private long length;

    public SpillFile(Scope scope) {
        this.scope = scope;
        scope.onClose(this::remove);
    }

    public SpilledRun newRun(List<DataType> types) {
        return new SpilledRun(this, types);
    }

    synchronized Block write(ByteBuffer bytes) {
        scope.check();
        try {
            if (file == null) {
                path = scope.tempFolder().newFile();
                file = new RandomAccessFile(path.toFile(), "rw");
            }
            Block block = new Block(length, bytes.position());
            file.seek(length);
            file.write(bytes.array(), bytes.arrayOffset(), block.length());
            length += block.length();
            return block;
        } catch (IOException e) {
            throw failure("write", e);
        }
    }

    synchronized byte[] read(Block block) {
        scope.check();
        try {
            byte[] bytes = new byte[block.length()];
            RandomAccessFile open = requireNonNull(file);
            open.seek(block.offset());
            open.readFully(bytes);
            return bytes;
        } catch (IOException e) {
            throw failure("read", e);
        }
    }

    private synchronized void remove() {
        try {
            if (file != null) {
                file.close();
            }
            if (path != null) {
                scope.tempFolder().delete(path);
            }
        } catch (IOException e) {
            throw failure("remove", e);
        }
    }

    private QueryException failure(String action, IOException cause) {
        return new QueryException(
                SqlState.IO_ERROR,
                "Cannot " + action + " the temporary file " + path + " (option tempDirectory): " + cause.getMessage(),
                cause);
    }
}
