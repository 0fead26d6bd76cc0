package org.legacyfmt.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** A file that is written under a hidden name beside its target, and takes the target's name only when complete. */
public final class PendingFile implements AutoCloseable {
    private final Path target;
    private final boolean overwrite;
    private final Path partial;
    private final FileChannel channel;
    private final Writer writer;

    public PendingFile(Path target, boolean overwrite) throws IOException {
        this.target = target;
        this.overwrite = overwrite;
        this.partial = target.resolveSibling(".legacyfmt-" + UUID.randomUUID() + ".part");
        partial.toFile().deleteOnExit();
        this.channel = FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        this.writer = new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8));
        keepPermissions();
    }

    public Writer writer() {
        return writer;
    }

    public void complete() throws IOException {
        writer.flush();
        channel.force(false);
        channel.close();
        if (overwrite) {
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } else {
            Files.move(partial, target);
        }
    }

    /** Leaves nothing behind unless the file was completed. */
    @Override
    public void close() throws IOException {
        channel.close();
        Files.deleteIfExists(partial);
    }

    /** A private file that is replaced stays private. */
    private void keepPermissions() throws IOException {
        PosixFileAttributeView replaced = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (replaced != null && Files.exists(target)) {
            Files.setPosixFilePermissions(partial, replaced.readAttributes().permissions());
        }
    }
}
