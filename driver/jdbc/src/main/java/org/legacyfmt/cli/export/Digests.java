package org.legacyfmt.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteStreams;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** CRC-32C in hexadecimal. It tells a file from one that was edited or damaged, and is no defence against forgery. */
final class Digests {
    private Digests() {}

    static String of(Path file) throws IOException {
        return of(file, 0, Long.MAX_VALUE);
    }

    static String of(Path file, long from, long to) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(
                MoreFiles.asByteSource(file).slice(from, to - from).openStream(), new CRC32C())) {
            ByteStreams.exhaust(in);
            return HexFormat.of().toHexDigits((int) in.getChecksum().getValue());
        }
    }

    static String of(String text) {
        return HexFormat.of()
                .toHexDigits(Hashing.crc32c().hashString(text, UTF_8).asInt());
    }

    /** A longer hash, of values whose text says all about them. */
    static String fingerprint(List<?> values) {
        Hasher hasher = Hashing.murmur3_128().newHasher();
        values.forEach(value -> hasher.putString(value.toString(), UTF_8).putByte((byte) 0));
        return hasher.hash().toString();
    }
}
