package org.legacyfmt.sqlite1;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.sqlite1.storage.StoredFile;

/** A table's file, which is its only part. */
record FilePart(StoredFile file, LongSupplier rows, Supplier<List<Split>> splitter) implements Part {
    private static final int REGIONS_PER_SPLIT = 4;

    /** Plans to read all of a file, with one enumerator for every few regions. */
    static Scan scan(StoredFile file, LongSupplier rows, Function<List<Integer>, BatchEnumerator> enumerators) {
        Supplier<List<Split>> splitter = () -> Lists.partition(file.regions(), REGIONS_PER_SPLIT).stream()
                .<Split>map(regions -> () -> enumerators.apply(regions))
                .toList();
        return new Scan(List.of(new FilePart(file, rows, splitter)), "all rows");
    }

    /** Guesses from the file's size, as counting would read its buckets. */
    static long estimateRows(StoredFile file, int columns) {
        return file.version().size() / (40 + 12L * columns);
    }

    @Override
    public String name() {
        return FilePaths.name(file.path());
    }

    @Override
    public long rowCount() {
        return rows.getAsLong();
    }

    @Override
    public long storedBytes() {
        return file.version().size();
    }

    @Override
    public List<Path> files() {
        return List.of(file.path());
    }

    @Override
    public List<Split> splits() {
        return splitter.get();
    }
}
