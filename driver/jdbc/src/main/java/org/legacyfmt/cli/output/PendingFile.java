package org.legacyfmt.cli.output;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import org.legacyfmt.core.io.FilePaths;

/** A file that is written under a hidden name, and takes its target's name only when complete. */
public final class PendingFile implements AutoCloseable {
    private static final String PREFIX = ".legacyfmt-";
    private static final String SUFFIX = ".part";
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path target;
    private final Path partial;
    private final FileChannel channel;
    private final OutputStream out;

    /** The hidden file goes in {@code folder}, which must be on the target's file system. */
    public PendingFile(Path target, Path folder) throws IOException {
        this.target = target;
        this.partial = folder.resolve(PREFIX + UUID.randomUUID() + SUFFIX);
        partial.toFile().deleteOnExit();
        this.channel = FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        this.out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
        keepPermissions();
    }

    /** Whether a path has the name of a file that is not complete. */
    public static boolean isPartial(Path file) {
        String name = FilePaths.name(file);
        return name.startsWith(PREFIX) && name.endsWith(SUFFIX);
    }

    public OutputStream out() {
        return out;
    }

    /** The bytes written so far. */
    public long size() throws IOException {
        out.flush();
        return channel.position();
    }

    /** Takes back what was written after the file had that size. */
    public void truncate(long size) throws IOException {
        out.flush();
        channel.truncate(size);
    }

    /** Ends the writing, waits until the bytes are on the disk, and returns the hidden file. */
    public Path sync() throws IOException {
        if (channel.isOpen()) {
            out.flush();
            channel.force(false);
            channel.close();
        }
        return partial;
    }

    /** Gives the file its name. Unless it may replace one, this fails if a file of that name has appeared. */
    public void complete(boolean mayReplace) throws IOException {
        if (mayReplace) {
            Files.move(sync(), target, StandardCopyOption.ATOMIC_MOVE);
        } else {
            Files.move(sync(), target);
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
