package org.legacyfmt.sqlite1;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multisets;
import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.legacyfmt.core.Cache;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.Database;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.io.OpenContext;
import org.legacyfmt.core.io.TempFolder;
import org.legacyfmt.core.scan.ColumnFilter;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.testing.scan.KeepingCache;
import org.legacyfmt.testing.scan.Scans;
import org.legacyfmt.testing.sqlite1.GdbmStyle;
import org.legacyfmt.testing.sqlite1.GdbmStyle.Layout;
import org.legacyfmt.testing.sqlite1.GdbmStyle.Magic;
import org.legacyfmt.testing.sqlite1.GdbmWriter;
import org.legacyfmt.testing.sqlite1.Sqlite1Writer;
import org.legacyfmt.testing.sqlite1.TableWriter;

/**
 * Reaches GDBM's structures, rows, typing, indexes and the catalogue. The first byte of an input says which file of a
 * small database the rest replaces. If that byte is negative, the rest is records, each a key and a value after their lengths,
 * around which a sound file is built: otherwise a changed key would never get past its hash.
 */
public final class GdbmFuzzer {
    private static final List<String> FILES =
            List.of("db/t.tbl", "db/t__primary_key.tbl", "db/by_name.tbl", "db/sqlite_master.tbl", "lone.gdbm");
    private static final GdbmStyle STYLE = GdbmStyle.PERIOD_PC.withBlockSize(512);

    private static Path scratch;

    private GdbmFuzzer() {}

    public static void writeSeeds(Path folder) throws IOException {
        Path sound = Files.createTempDirectory("seeds");
        for (Layout layout : Layout.values()) {
            write(
                    sound,
                    new GdbmStyle(
                            layout == Layout.WIDE ? BIG_ENDIAN : LITTLE_ENDIAN, layout, Magic.ORIGINAL, 512, true));
            for (byte file = 0; file < FILES.size(); file++) {
                byte[] content = Files.readAllBytes(sound.resolve(FILES.get(file)));
                Files.write(folder.resolve(layout + "-" + file), Bytes.concat(new byte[] {file}, content));
            }
        }
        write(sound, STYLE);
        for (int file = 0; file < FILES.size(); file++) {
            Path lone = Files.copy(sound.resolve(FILES.get(file)), sound.resolve("records" + file));
            ByteArrayOutputStream seed = new ByteArrayOutputStream();
            seed.write(file - FILES.size());
            for (List<Object> record : Scans.rows(Scans.table(lone, "records" + file))) {
                for (Object field : record) {
                    seed.write(((byte[]) field).length);
                    seed.writeBytes((byte[]) field);
                }
            }
            Files.write(folder.resolve("records-" + file), seed.toByteArray());
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (scratch == null) {
            scratch = Files.createTempDirectory("fuzz");
            write(scratch, STYLE);
        }
        if (input.length == 0) {
            return;
        }
        Path file = scratch.resolve(FILES.get(Math.floorMod(input[0], FILES.size())));
        byte[] sound = Files.readAllBytes(file);
        if (input[0] < 0) {
            writeRecords(ByteBuffer.wrap(input).position(1), file);
        } else {
            Files.write(file, Arrays.copyOfRange(input, 1, input.length));
        }
        try {
            readEverything(file, input[0] % 2 == 0 ? new KeepingCache() : Cache.NONE);
        } finally {
            Files.write(file, sound);
        }
    }

    /** Reads, verifies and looks up all that a path holds, and returns how many refusals that met. */
    static int readEverything(Path path, Cache cache) {
        int refusals = 0;
        try (TempFolder temp = TempFolder.inDefaultDirectory()) {
            for (Database database : new Sqlite1SchemaFactory().open(path, new OpenContext(Map.of(), cache, temp))) {
                try (FormatSchema schema = database.snapshot(Cancellation.NEVER)) {
                    for (FormatTable table : schema.formatTables()) {
                        refusals += isReadable(table) ? 0 : 1;
                    }
                }
            }
        } catch (FormatException refused) {
            refusals++;
        }
        return refusals;
    }

    private static void writeRecords(ByteBuffer input, Path file) {
        Set<byte[]> keys = new TreeSet<>(Arrays::compare);
        try (GdbmWriter writer = new GdbmWriter(file, STYLE.withBlockSize(1024))) {
            // No more than a bucket holds, so that any keys fit.
            while (input.hasRemaining() && keys.size() < 40) {
                byte[] key = field(input);
                byte[] value = field(input);
                if (keys.add(key)) {
                    writer.put(key, value);
                }
            }
        }
    }

    private static byte[] field(ByteBuffer input) {
        int length = input.hasRemaining() ? Byte.toUnsignedInt(input.get()) : 0;
        byte[] bytes = new byte[Math.min(length, input.remaining())];
        input.get(bytes);
        return bytes;
    }

    private static boolean isReadable(FormatTable table) {
        boolean verifies = Scans.faults(table).isEmpty();
        List<List<Object>> rows;
        try {
            rows = Scans.rows(table);
        } catch (FormatException refused) {
            if (verifies) {
                throw new AssertionError("A table that verifies cannot be read", refused);
            }
            return false;
        }
        if (!rows.isEmpty() && !table.definition().indexes().isEmpty()) {
            table.allColumns().stream().limit(2).forEach(column -> checkLookup(table, rows, column));
        }
        return true;
    }

    /** Whatever has happened to an index, a lookup loses no row that a scan finds. */
    private static void checkLookup(FormatTable table, List<List<Object>> rows, int column) {
        Object value = rows.get(0).get(column);
        ColumnFilter filter = value == null ? ColumnFilter.ONLY_NULL : ColumnFilter.anyOf(List.of(value));
        List<List<Object>> found = Scans.rows(table, new ScanRequest(table.allColumns(), Map.of(column, filter)));
        List<List<Object>> wanted =
                rows.stream().filter(row -> filter.accepts(row.get(column))).toList();
        if (!Multisets.containsOccurrences(ImmutableMultiset.copyOf(found), ImmutableMultiset.copyOf(wanted))) {
            throw new AssertionError("A lookup found " + found + " instead of " + wanted);
        }
    }

    static void write(Path folder, GdbmStyle style) throws IOException {
        try (Sqlite1Writer database = new Sqlite1Writer(folder.resolve("db"), style, 2, UTF_8)) {
            TableWriter table = database.table(
                            "t", "id int primary key", "name text", "price decimal(6,2)", "x real", "at timestamp")
                    .index("by_name", "name");
            for (int id = 0; id < 24; id++) {
                table.row(id, id % 5 == 0 ? null : "é" + id % 3, id + ".5", id + "e-3", "2000-08-17 09:30:00." + id);
            }
        }
        Files.write(folder.resolve("lone.gdbm"), Files.readAllBytes(folder.resolve("db/by_name.tbl")));
    }
}
