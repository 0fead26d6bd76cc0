package org.legacyfmt.packages.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.math.LongMath;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.io.DataFile;
import org.legacyfmt.core.io.FileStamp;
import org.legacyfmt.core.io.StoredText;

/**
 * An open zip file. It uses Commons Compress, since the JDK refuses Deflate64, which Windows writes for large files,
 * and hides the bytes of names. For one thread.
 */
public final class ZipArchive implements AutoCloseable {
    /** A call into the zip library. */
    interface LibraryCall<T> {
        T run() throws IOException;
    }

    private static final Charset STANDARD_CHARSET = Charset.forName("IBM437");
    private static final Set<Integer> METHODS =
            Set.of(ZipEntry.STORED, ZipEntry.DEFLATED, ZipMethod.ENHANCED_DEFLATED.getCode());
    private static final int MAX_MEMBERS = 65_535;

    private static final int END_SIGNATURE = 0x06054b50;
    private static final int END_BYTES = 22;
    private static final int END_COUNT_OFFSET = 10;
    private static final int MAX_COMMENT_BYTES = 65_535;

    /** Extracts are compressed already and shrink a few times at most, but for the padding of small ones. */
    private static final int MAX_RATIO = 200;

    private static final long ALWAYS_ALLOWED_BYTES = 256L << 20;

    private final DataFile file;
    private final ZipFile zip;
    private final Map<ZipMember, ZipArchiveEntry> entries = new LinkedHashMap<>();

    private ZipArchive(DataFile file) {
        this.file = file;
        Place place = Place.of(file.path());
        ZipChannel channel = new ZipChannel(file);
        this.zip = checked(
                place,
                () -> ZipFile.builder()
                        .setSeekableByteChannel(channel)
                        .setCharset(STANDARD_CHARSET)
                        // Each member's own header is then read with it, so that damage to one hides no other.
                        .setIgnoreLocalFileHeader(true)
                        .get());
        channel.directoryIsRead();
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            ZipMember member = member(entry);
            if (!member.name().endsWith("/") || member.bytes() > 0) {
                entries.putIfAbsent(member, entry);
            }
        }
    }

    public static ZipArchive open(Path path) {
        DataFile file = DataFile.open(path);
        try {
            ZipArchive archive = new ZipArchive(file);
            archive.checkDirectory();
            return archive;
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    public FileStamp stamp() {
        return file.stamp();
    }

    /** The files, without the folders, in the order of the zip's directory. */
    public List<ZipMember> members() {
        return List.copyOf(entries.keySet());
    }

    public Place placeOf(ZipMember member) {
        return Place.of(file.path()).in("member " + member.name());
    }

    /** Up to {@code limit} bytes from the start of a member, to tell its format by. */
    public byte[] head(ZipMember member, int limit) {
        try (MemberInput input = inflate(member, Cancellation.NEVER)) {
            return checked(placeOf(member), () -> input.readNBytes((int) Math.min(limit, member.bytes())));
        }
    }

    /** Refuses a member that would unpack to far more than it takes, before reading any of it. */
    public MemberInput read(ZipMember member, Cancellation cancellation) {
        long packed = entry(member).getCompressedSize();
        if (member.bytes() > Math.max(ALWAYS_ALLOWED_BYTES, packed * MAX_RATIO)) {
            throw placeOf(member)
                    .overLimit("it unpacks from " + packed + " to " + member.bytes() + " bytes, more than " + MAX_RATIO
                            + " times as many");
        }
        return inflate(member, cancellation);
    }

    @Override
    public void close() {
        try (file) {
            checked(Place.of(file.path()), () -> {
                zip.close();
                return true;
            });
        }
    }

    /** The library meets damage with unchecked exceptions too. Its channel reports the system's refusals by itself. */
    static <T> T checked(Place place, LibraryCall<T> call) {
        try {
            return call.run();
        } catch (IOException | RuntimeException e) {
            Throwable cause = e;
            for (Throwable each : Throwables.getCausalChain(e)) {
                if (each instanceof FormatException ours) {
                    throw ours;
                }
                cause = each;
            }
            String detail = Objects.requireNonNullElse(cause.getMessage(), "it ends too soon");
            throw place.damaged("it is not a sound zip file (" + detail + ")");
        }
    }

    private void checkDirectory() {
        // The library stops without a word at an entry that it does not recognise, and so would lose the others.
        int listed = Collections.list(zip.getEntries()).size();
        int recorded = recordedCount();
        if (recorded != MAX_MEMBERS && recorded != listed % (MAX_MEMBERS + 1)) {
            throw FormatException.damaged(
                    file.path(), "it should have " + recorded + " members, but its directory lists " + listed);
        }
        if (entries.size() > MAX_MEMBERS) {
            throw FormatException.overLimit(file.path(), "it has more than " + MAX_MEMBERS + " members");
        }
        // Members that share their bytes could unpack to any multiple of the file.
        long packed = 0;
        for (ZipArchiveEntry entry : entries.values()) {
            packed = LongMath.saturatedAdd(packed, entry.getCompressedSize());
        }
        if (packed > file.size()) {
            throw FormatException.damaged(file.path(), "its members take more bytes than the zip file has");
        }
    }

    /** The 16-bit number of entries in the record that ends a zip. Zip64 may set it to the maximum. */
    private int recordedCount() {
        int length = (int) Math.min(file.size(), END_BYTES + MAX_COMMENT_BYTES);
        ByteBuffer tail = ByteBuffer.wrap(file.readBytes(file.size() - length, length, "the end of the zip file"))
                .order(ByteOrder.LITTLE_ENDIAN);
        for (int at = length - END_BYTES; at >= 0; at--) {
            if (tail.getInt(at) == END_SIGNATURE) {
                return tail.getChar(at + END_COUNT_OFFSET);
            }
        }
        throw FormatException.damaged(file.path(), "it lacks the record that ends a zip file");
    }

    private MemberInput inflate(ZipMember member, Cancellation cancellation) {
        ZipArchiveEntry entry = entry(member);
        Place place = placeOf(member);
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw place.unsupported("it is encrypted; unzip it with its password");
        }
        if (!METHODS.contains(entry.getMethod())) {
            throw place.unsupported("zip compression method " + entry.getMethod() + "; unzip it with another program");
        }
        return new MemberInput(checked(place, () -> zip.getInputStream(entry)), member, place, cancellation);
    }

    private ZipArchiveEntry entry(ZipMember member) {
        ZipArchiveEntry entry = entries.get(member);
        if (entry == null) {
            throw new FormatException(
                    Fault.CHANGED, file.path() + " no longer holds " + member.name() + "; connect again");
        }
        return entry;
    }

    /** Tableau and macOS write UTF-8 without marking it. Windows writes a DOS code page, hardly ever valid as UTF-8. */
    private static ZipMember member(ZipArchiveEntry entry) {
        byte[] bytes = entry.getExtraField(UnicodePathExtraField.UPATH_ID) instanceof UnicodePathExtraField unicode
                ? unicode.getUnicodeName()
                : entry.getRawName();
        String name = StoredText.isUtf8(bytes, 0, bytes.length) ? new String(bytes, UTF_8) : entry.getName();
        return new ZipMember(
                ZipMember.normalise(name), ZipMember.normalise(entry.getName()), entry.getSize(), entry.getCrc());
    }
}
