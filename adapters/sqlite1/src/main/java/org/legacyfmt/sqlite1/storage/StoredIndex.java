package org.legacyfmt.sqlite1.storage;

import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;

/**
 * An index beside its table. A killed writer leaves an index incomplete with nothing to show for it, so no lookup is
 * answered before the two files have been compared.
 *
 * @param columns the positions in the table of the indexed columns
 */
public record StoredIndex(StoredFile file, int fileFormat, StoredFile table, int tableColumns, List<Integer> columns) {
    /** The most that one lookup reads from either file. */
    private static final int MAX_LOOKUP_BYTES = 4 << 20;

    private record VerdictKey(FileVersion table, int fileFormat, int tableColumns, List<Integer> columns) {}

    private record Verdict(Optional<FormatException> fault) {}

    /**
     * Finds all rows that have one of these distinct keys, and perhaps others: keys are ambiguous.
     *
     * @return nothing if the index cannot be trusted, or if it leads to more than {@code maxRows} rows
     */
    public Optional<List<Element>> lookUp(Collection<byte[]> keys, int maxRows) {
        // Looking first spares the comparison where a scan is the better way in any case.
        return rowKeys(keys, maxRows)
                .filter(rowKeys -> fault().isEmpty())
                .map(table::findRows)
                .filter(StoredIndex::isSmall);
    }

    /** Fails unless the index holds exactly the rows of its table. */
    public void verify() {
        fault().ifPresent(fault -> {
            throw fault;
        });
    }

    /** Why the index cannot be trusted. The answer is kept until either file changes. */
    private Optional<FormatException> fault() {
        VerdictKey key = new VerdictKey(table.version(), fileFormat, tableColumns, columns);
        return file.version().remember(key, Verdict.class, this::compare).fault();
    }

    private Optional<Set<Integer>> rowKeys(Collection<byte[]> keys, int maxRows) {
        Set<Integer> rowKeys = new HashSet<>();
        try {
            List<Element> found = file.find(keys);
            if (!isSmall(found)) {
                return Optional.empty();
            }
            if (!found.isEmpty()) {
                IndexEntries entries = new IndexEntries(file.read(found), fileFormat);
                while (rowKeys.size() <= maxRows && entries.next()) {
                    rowKeys.add(entries.rowKey());
                }
            }
        } catch (FormatException unusableIndex) {
            return Optional.empty();
        }
        return rowKeys.size() <= maxRows ? Optional.of(rowKeys) : Optional.empty();
    }

    private Verdict compare() {
        Digest held = new Digest();
        try {
            file.forEachRegion(records -> addEntries(new IndexEntries(records, fileFormat), held));
        } catch (FormatException e) {
            if (e.fault() == Fault.UNREADABLE) {
                throw e;
            }
            return new Verdict(Optional.of(e));
        }
        Digest wanted = new Digest();
        table.forEachRegion(records -> addRows(new RecordRows(records, tableColumns), wanted));
        if (held.count == wanted.count && held.sum == wanted.sum) {
            return new Verdict(Optional.empty());
        }
        String cause = held.count == wanted.count
                ? "its entries are not those of the rows"
                : "it has " + held.count + " entries for " + wanted.count + " rows";
        return new Verdict(Optional.of(FormatException.damaged(
                file.path(), "the index disagrees with " + table.path().getFileName() + ": " + cause)));
    }

    private static void addEntries(IndexEntries entries, Digest digest) {
        int keyStart = -1;
        long keyHash = 0;
        while (entries.next()) {
            if (entries.keyStart() != keyStart) {
                keyStart = entries.keyStart();
                keyHash = hash(entries.bytes(), keyStart, entries.keyEnd() - keyStart);
            }
            digest.add(keyHash, entries.rowKey());
        }
    }

    private void addRows(RecordRows rows, Digest digest) {
        byte[] key = new byte[0];
        for (int row = 0; row < rows.count(); row++) {
            int length = 0;
            for (int column : columns) {
                int start = rows.valueStart(row, column);
                int size = start == RecordRows.NULL ? 0 : rows.valueEnd(start) - start;
                if (length + size > Records.MAX_RECORD_SIZE) {
                    throw FormatException.overLimit(file.path(), "an index key is larger than 64 MiB");
                }
                if (length + size >= key.length) {
                    key = Arrays.copyOf(key, length + size + 1);
                }
                System.arraycopy(rows.bytes(), Math.max(start, 0), key, length, size);
                length += size;
                key[length++] = IndexEntries.SEPARATOR;
            }
            digest.add(hash(key, 0, length - 1), rows.rowKey(row));
        }
    }

    private static long hash(byte[] bytes, int start, int length) {
        return Hashing.farmHashFingerprint64().hashBytes(bytes, start, length).asLong();
    }

    private static boolean isSmall(List<Element> elements) {
        return elements.stream().mapToLong(Element::size).sum() <= MAX_LOOKUP_BYTES;
    }

    /** Sums a hash of each pair of a key and a row, so that two files compare in any order and in constant memory. */
    private static final class Digest {
        private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

        private long count;
        private long sum;

        void add(long keyHash, int rowKey) {
            // Without the shifts, the sum would not notice two rows that have swapped keys.
            long mixed = (keyHash + rowKey) * ODD_MULTIPLIER;
            mixed = (mixed ^ (mixed >>> 32)) * ODD_MULTIPLIER;
            mixed = (mixed ^ (mixed >>> 29)) * ODD_MULTIPLIER;
            sum += mixed ^ (mixed >>> 32);
            count++;
        }
    }
}
