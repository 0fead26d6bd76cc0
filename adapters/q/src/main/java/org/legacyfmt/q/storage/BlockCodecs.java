package org.legacyfmt.q.storage;

import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.io.Lz4;

/** Expands one block of a compressed file. */
final class BlockCodecs {
    private static final int STORED = 0;
    private static final int IPC = 1;
    private static final int ZLIB = 2;
    private static final int SNAPPY = 3;
    private static final int LZ4 = 4;
    private static final int ZSTD = 5;

    private BlockCodecs() {}

    static byte[] expand(Path file, BlockTable table, int block, byte[] stored) {
        int algorithm = table.algorithms()[block];
        int length = table.storedLength(block);
        byte[] expanded = new byte[table.expandedLength(block)];
        try {
            int produced = switch (algorithm) {
                case STORED -> copy(stored, length, expanded);
                case IPC -> IpcCodec.expand(stored, length, expanded);
                case ZLIB -> inflate(stored, length, expanded);
                case LZ4 -> lz4(stored, length, expanded);
                case SNAPPY, ZSTD -> Aircompressor.expand(algorithm, stored, length, expanded);
                default -> throw FormatException.unsupported(file, "compression algorithm " + algorithm);
            };
            if (produced != expanded.length) {
                throw new DataFormatException("it gives " + produced + " bytes instead of " + expanded.length);
            }
            return expanded;
        } catch (DataFormatException e) {
            throw FormatException.damaged(
                    file, table.offsets()[block], "block " + block + " cannot be expanded: " + e.getMessage());
        }
    }

    /**
     * Expands the first bytes of a block from its first stored bytes, which is much cheaper than all of it. Returns
     * nothing if the algorithm does not allow that, or if it fails: expanding the whole block then says why.
     */
    static Optional<byte[]> expandStart(int algorithm, byte[] stored, int wanted) {
        byte[] start = new byte[wanted];
        try {
            return switch (algorithm) {
                case STORED -> Optional.of(stored).filter(bytes -> bytes.length >= wanted);
                case IPC -> Optional.of(IpcCodec.expandStart(stored, wanted));
                case ZLIB -> Optional.of(start).filter(filled -> inflateStart(stored, filled));
                case LZ4 -> Optional.of(start).filter(filled -> Lz4.unpackStart(stored, 0, filled));
                default -> Optional.empty();
            };
        } catch (DataFormatException e) {
            return Optional.empty();
        }
    }

    private static boolean inflateStart(byte[] stored, byte[] start) {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(stored);
            return inflater.inflate(start) == start.length;
        } catch (DataFormatException e) {
            return false;
        } finally {
            inflater.end();
        }
    }

    private static int copy(byte[] stored, int length, byte[] expanded) {
        System.arraycopy(stored, 0, expanded, 0, Math.min(length, expanded.length));
        return length;
    }

    private static int lz4(byte[] stored, int length, byte[] expanded) throws DataFormatException {
        if (!Lz4.unpack(stored, 0, length, expanded)) {
            throw new DataFormatException("it is not LZ4 that gives " + expanded.length + " bytes");
        }
        return expanded.length;
    }

    private static int inflate(byte[] stored, int length, byte[] expanded) throws DataFormatException {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(stored, 0, length);
            int produced = inflater.inflate(expanded);
            // The checksum is tested only on reaching the end of the stream.
            if (inflater.inflate(new byte[1]) != 0 || !inflater.finished()) {
                throw new DataFormatException("the zlib stream does not end with the block");
            }
            return produced;
        } finally {
            inflater.end();
        }
    }

    /** A class of its own, so that the library is loaded only when needed. */
    private static final class Aircompressor {
        private static final int FRAME_FLAGS = 4;
        private static final int NO_WINDOW_FLAG = 0x20;
        private static final int WINDOW = 5;
        private static final int WINDOW_OF_ONE_MIB = (20 - 10) << 3;

        static int expand(int algorithm, byte[] stored, int length, byte[] expanded) throws DataFormatException {
            try {
                return algorithm == SNAPPY
                        ? new SnappyDecompressor().decompress(stored, 0, length, expanded, 0, expanded.length)
                        : new ZstdDecompressor()
                                .decompress(narrowWindow(stored, length), 0, length, expanded, 0, expanded.length);
            } catch (RuntimeException e) {
                // Bad input also surfaces as illegal arguments, illegal states and indexes out of bounds.
                throw new DataFormatException(e.getMessage());
            }
        }

        /** At high levels, a frame that omits its size asks for a window that the library refuses and no block needs. */
        private static byte[] narrowWindow(byte[] frame, int length) {
            if (length > WINDOW && (frame[FRAME_FLAGS] & NO_WINDOW_FLAG) == 0) {
                frame[WINDOW] = (byte) Math.min(frame[WINDOW] & 0xff, WINDOW_OF_ONE_MIB);
            }
            return frame;
        }
    }
}
