package org.legacyfmt.hyper.storage;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.Place;

/** A packaged workbook, data source or flow: a zip file with extracts among its members. */
public final class TableauPackage {
    /** A member, and what its first bytes say that it is. */
    public record Member(String name, Signature signature) {}

    private static final int MAX_MEMBERS = 65_535;
    private static final int BUFFER_BYTES = 1 << 16;

    /** Extracts are compressed already and shrink a few times at most, but for the padding of small ones. */
    private static final int MAX_RATIO = 200;

    private static final long ALWAYS_ALLOWED_BYTES = 256L << 20;

    private TableauPackage() {}

    public static List<Member> members(Path path) {
        try (ZipFile zip = open(path)) {
            if (zip.size() > MAX_MEMBERS) {
                throw FormatException.overLimit(path, "it has more than " + MAX_MEMBERS + " members");
            }
            List<Member> members = new ArrayList<>();
            for (ZipEntry entry : Collections.list(zip.entries())) {
                members.add(new Member(entry.getName(), signature(zip, entry)));
            }
            return members;
        } catch (IOException | IllegalArgumentException e) {
            throw failure(Place.of(path), e);
        }
    }

    /** Copies a member to a file of the caller's choosing, since a deflated one allows no random access. */
    public static void copy(Place place, String member, Path target, Cancellation cancellation) {
        try (ZipFile zip = open(place.file())) {
            ZipEntry entry = zip.getEntry(member);
            if (entry == null) {
                throw new FormatException(
                        Fault.CHANGED, place.file() + " no longer holds " + member + "; connect again");
            }
            long packed = Math.min(entry.getCompressedSize(), Files.size(place.file()));
            long limit = Math.max(ALWAYS_ALLOWED_BYTES, packed * MAX_RATIO);
            if (entry.getSize() > limit) {
                throw place.overLimit("it unpacks from " + packed + " to " + entry.getSize() + " bytes, more than "
                        + MAX_RATIO + " times as many");
            }
            try (InputStream input = zip.getInputStream(entry);
                    OutputStream output = Files.newOutputStream(target)) {
                transfer(input, output, entry, cancellation, place);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw failure(place, e);
        }
    }

    private static void transfer(
            InputStream input, OutputStream output, ZipEntry entry, Cancellation cancellation, Place place)
            throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        CRC32 checksum = new CRC32();
        long size = 0;
        for (int count = input.read(buffer); count >= 0 && size <= entry.getSize(); count = input.read(buffer)) {
            cancellation.check();
            checksum.update(buffer, 0, count);
            size += count;
            try {
                output.write(buffer, 0, count);
            } catch (IOException e) {
                throw new FormatException(
                        Fault.UNREADABLE,
                        "Cannot unpack " + place.file() + " (option tempDirectory): " + e.getMessage(),
                        e);
            }
        }
        if (size != entry.getSize() || checksum.getValue() != entry.getCrc()) {
            throw place.damaged("it does not match the size and checksum that the package records");
        }
    }

    /** A member that cannot be inflated hides no other. If it is named as an extract, reading it will say why. */
    private static Signature signature(ZipFile zip, ZipEntry entry) throws IOException {
        try (InputStream input = zip.getInputStream(entry)) {
            return Signature.of(input.readNBytes(Signature.HEAD_BYTES));
        } catch (ZipException | EOFException e) {
            return entry.getName().endsWith(".hyper") ? Signature.HYPER : Signature.OTHER;
        }
    }

    /** Names that the package marks as UTF-8 are read as such. In others, any byte is a character. */
    private static ZipFile open(Path path) throws IOException {
        // Unlike a Path, a File loses the bytes of a name that the locale cannot spell.
        if (Files.exists(path) && !path.toFile().exists()) {
            throw FormatException.unsupported(
                    path, "this locale cannot spell its name; rename it, or use a locale that can");
        }
        return new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1);
    }

    private static FormatException failure(Place place, Exception cause) {
        if (cause instanceof IOException io && !(io instanceof ZipException || io instanceof EOFException)) {
            return FormatException.unreadable(place.file(), io);
        }
        return place.damaged("it is not a sound zip file (" + cause.getMessage() + ")");
    }
}
