package org.legacyfmt.cli.export;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.legacyfmt.cli.export.Manifest.OutputFile;
import org.legacyfmt.cli.export.Manifest.SourceVersion;
import org.legacyfmt.cli.export.PartitionReader.Slice;
import org.legacyfmt.cli.output.OutputFormat;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.scan.AppendOnlyFile;
import org.legacyfmt.session.Inventory;

/** Compares a table with its files in the folder, and lists those that must be written. It reads no rows. */
final class TablePlan {
    /**
     * A file to write.
     *
     * @param missing the slices that belong in it but cannot be read
     */
    record Job(String path, PartitionReader reader, List<Slice> slices, List<String> missing, SourceVersion source) {
        long rowCount() {
            return slices.stream().mapToLong(Slice::rowCount).sum();
        }
    }

    private final Inventory.Entry entry;
    private final ExportContext context;
    private final ExportFolder folder;
    private final RowCondition condition;
    private final TableLayout layout;
    private final Manifest.Table table;
    private final List<Job> jobs = new ArrayList<>();
    private final Set<String> inSource = new HashSet<>();
    private int currentFiles;
    private boolean isWhole = true;

    TablePlan(Inventory.Entry entry, RowCondition condition, TableLayout layout, ExportContext context) {
        this.entry = entry;
        this.context = context;
        this.folder = context.folder();
        this.condition = condition;
        this.layout = layout;
        this.table = layout.description();
        PartitionReader reader = reader(condition);
        if (table.partitionColumn().isEmpty()) {
            planFile(table.path(), reader, reader.slices());
        } else {
            planPartitions(reader);
        }
    }

    TablePlan widening(int column) {
        return new TablePlan(entry, condition, layout.widening(column), context);
    }

    TableLayout layout() {
        return layout;
    }

    List<Job> jobs() {
        return jobs;
    }

    int currentFiles() {
        return currentFiles;
    }

    boolean isWhole() {
        return isWhole;
    }

    /** Reports a slice or a file that will be missing. With an empty name it is the whole table. */
    void leaveOut(String name, RuntimeException cause) {
        isWhole = false;
        context.report().leftOut(name.isEmpty() ? table.name() : table.name() + ", " + name, cause);
    }

    /** The files whose partition the source no longer has. They may be the last copy, and so they stay. */
    long countOrphans() {
        return table.partitionColumn().isEmpty() || !condition.equals(RowCondition.ALL)
                ? 0
                : folder.filesOf(table).stream()
                        .filter(file -> !inSource.contains(file.path()))
                        .count();
    }

    private void planPartitions(PartitionReader reader) {
        Set<String> wanted = new HashSet<>();
        for (Slice slice : reader.slices()) {
            wanted.add(slice.name());
            planPartition(reader, slice);
        }
        if (!condition.equals(RowCondition.ALL)) {
            // All the files of a table have one schema, so a new column reaches those outside the condition too.
            PartitionReader all = reader(RowCondition.ALL);
            for (Slice slice : all.slices()) {
                if (!wanted.contains(slice.name())
                        && folder.file(table.partitionFile(slice.name()))
                                .filter(file ->
                                        file.where().isEmpty() && !file.layout().equals(table.layout()))
                                .isPresent()) {
                    planPartition(all, slice);
                }
            }
        }
        if (isWhole
                && jobs.isEmpty()
                && folder.filesOf(table).stream().allMatch(file -> file.path().equals(table.placeholder()))) {
            inSource.add(table.placeholder());
            plan(new Job(table.placeholder(), reader, List.of(), List.of(), version(reader, List.of(), List.of())));
        }
    }

    /** An empty partition gets no file, unless it had rows before. */
    private void planPartition(PartitionReader reader, Slice slice) {
        String path = table.partitionFile(slice.name());
        try {
            if (slice.rowCount() == 0
                    && (folder.file(path).isEmpty() || files(List.of(slice)).isEmpty())) {
                return;
            }
            planFile(path, reader, List.of(slice));
        } catch (FormatException e) {
            leaveOut(slice.name(), e);
        }
        inSource.add(path);
    }

    private void planFile(String path, PartitionReader reader, List<Slice> slices) {
        List<Slice> readable = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        Set<AppendOnlyFile> dictionaries = new LinkedHashSet<>();
        for (Slice slice : slices) {
            try {
                if (slice.rowCount() > 0) {
                    slice.parts().forEach(part -> dictionaries.addAll(part.dictionaries()));
                }
                readable.add(slice);
            } catch (FormatException e) {
                leaveOut(slice.name(), e);
                missing.add(slice.name());
            }
        }
        if (missing.isEmpty() || !readable.isEmpty()) {
            List<Path> files = files(readable);
            List<Path> sources =
                    files.isEmpty() ? List.of(entry.catalog().database().path()) : files;
            plan(new Job(path, reader, readable, missing, version(reader, sources, List.copyOf(dictionaries))));
        }
    }

    private void plan(Job job) {
        Optional<OutputFile> current = folder.file(job.path())
                .filter(file -> file.layout().equals(table.layout())
                        && file.missing().equals(job.missing())
                        && context.versions().isUnchanged(file.source(), job.source())
                        && folder.seemsIntact(file));
        if (current.isPresent()) {
            folder.confirm(current.get(), job.source());
            currentFiles++;
        } else {
            folder.checkFree(job.path());
            jobs.add(job);
        }
    }

    private SourceVersion version(PartitionReader reader, List<Path> files, List<AppendOnlyFile> dictionaries) {
        ExportRequest request = context.request();
        // The bound condition has the values of functions such as current_date, and the text has all its constants.
        RowCondition chosen = reader.condition();
        List<Object> settings = List.of(
                table.source().identity(),
                request.readingOptions(),
                request.format() == OutputFormat.PARQUET ? request.output().codec() : "",
                where(reader),
                where(reader).isEmpty() ? "" : chosen);
        return context.versions().of(files, dictionaries, settings);
    }

    /** The condition that decides which rows a file has. One that only chooses whole files leaves no mark on them. */
    String where(PartitionReader reader) {
        RowCondition chosen = reader.condition();
        boolean keepsAll = table.partitionColumn().isEmpty() ? chosen.equals(RowCondition.ALL) : chosen.keepsAllRows();
        return keepsAll ? "" : context.request().condition();
    }

    private PartitionReader reader(RowCondition chosen) {
        OptionalInt column =
                TableLayout.sliceColumn(entry.table(), context.request().format());
        return new PartitionReader(context.session(), entry.table(), column, chosen);
    }

    private static List<Path> files(List<Slice> slices) {
        return slices.stream()
                .flatMap(slice -> slice.parts().stream())
                .flatMap(part -> part.files().stream())
                .distinct()
                .toList();
    }
}
