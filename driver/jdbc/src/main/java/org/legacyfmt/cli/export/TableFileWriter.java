package org.legacyfmt.cli.export;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.encode.Encoder;
import org.legacyfmt.cli.encode.EncodingPipeline;
import org.legacyfmt.cli.encode.ValueChanges;
import org.legacyfmt.cli.encode.ValueChanges.Cause;
import org.legacyfmt.cli.export.Manifest.OutputFile;
import org.legacyfmt.cli.export.PartitionReader.Slice;
import org.legacyfmt.cli.output.PendingFile;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.vector.Batch;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.session.Rows;
import org.legacyfmt.sql.ResultColumn;

/** Writes one file of a table. It reads now, and leaves the rest to steps that the pipeline runs in their turn. */
final class TableFileWriter {
    private final TablePlan plan;
    private final TablePlan.Job job;
    private final ExportContext context;
    private final Manifest.Table table;
    private final EncodingPipeline pipeline;
    private final List<Integer> positions;
    private final List<ResultColumn> columns;
    private final List<String> missing;
    private final ValueChanges changes = new ValueChanges();
    private final PendingFile file;
    private final Encoder encoder;
    private long rows;
    private long rowsOfSlice;
    private long sizeBeforeSlice;

    private TableFileWriter(TablePlan plan, TablePlan.Job job, ExportContext context, EncodingPipeline pipeline)
            throws IOException {
        this.plan = plan;
        this.job = job;
        this.context = context;
        this.pipeline = pipeline;
        TableLayout layout = plan.layout();
        table = layout.description();
        positions = layout.positionsIn(job.path());
        columns = positions.stream()
                .map(layout.conversion().columns(layout.sourceColumns())::get)
                .toList();
        missing = new ArrayList<>(job.missing());
        file = context.folder().begin(job.path());
        encoder = context.request().output().begin(file.out(), columns, changes);
    }

    /** Throws {@link NarrowTypeException} if the table must be planned again. */
    static void write(TablePlan plan, TablePlan.Job job, ExportContext context, EncodingPipeline pipeline)
            throws IOException {
        context.report().startFile();
        try {
            context.folder().checkUnedited(job.path());
        } catch (CommandException e) {
            plan.leaveOut(job.slices().size() == 1 ? job.slices().get(0).name() : "", e);
            return;
        }
        TableFileWriter writer = new TableFileWriter(plan, job, context, pipeline);
        for (Slice slice : job.slices()) {
            writer.write(slice);
        }
        pipeline.then(writer::finish);
    }

    /** A slice that fails halfway is cut off the file again, so that it costs no other. */
    private void write(Slice slice) throws IOException {
        pipeline.then(() -> sizeBeforeSlice = file.size());
        ValueChanges sliceChanges = new ValueChanges();
        TableLayout layout = plan.layout();
        rowsOfSlice = 0;
        try (Rows source = layout.conversion().apply(job.reader().read(slice, layout.sourceColumns()), sliceChanges)) {
            Rows written = Rows.of(columns, () -> select(source.next()), source::close);
            rows += pipeline.write(written, encoder, sliceChanges, this::advance);
            pipeline.then(() -> changes.addAll(sliceChanges));
        } catch (FormatException | QueryException e) {
            plan.leaveOut(slice.name(), e);
            missing.add(slice.name());
            pipeline.then(() -> file.truncate(sizeBeforeSlice));
        }
        advance(slice.rowCount());
    }

    private @Nullable Batch select(@Nullable Batch batch) {
        return batch == null
                ? null
                : Batch.of(batch.size(), positions.stream().map(batch::column).toList());
    }

    private void advance(long count) {
        context.report().advance(table.name(), count - rowsOfSlice);
        rowsOfSlice = count;
    }

    private void finish() throws IOException {
        ExportFolder folder = context.folder();
        if (!isWorthKeeping()) {
            folder.discard(file);
            return;
        }
        encoder.finish();
        if (!table.partitionColumn().isEmpty() && !job.path().equals(table.placeholder())) {
            folder.delete(table.placeholder());
        }
        OutputFile described = new OutputFile(
                job.path(),
                rows,
                0,
                "",
                job.source(),
                "",
                plan.where(job.reader()),
                missing,
                table.layout(),
                changes.byColumn(Cause.CLAMPED),
                changes.byColumn(Cause.CUT),
                changes.byColumn(Cause.GUARDED));
        folder.commit(file, described, table);
        context.report().wrote(rows, changes);
    }

    /** A file that lacks some slices must have others, and must not replace one that has those that it lacks. */
    private boolean isWorthKeeping() {
        if (missing.isEmpty()) {
            return true;
        }
        if (missing.size() == job.missing().size() + job.slices().size()) {
            return false;
        }
        boolean losesRows = context.folder()
                .file(job.path())
                .filter(earlier -> !earlier.missing().containsAll(missing))
                .isPresent();
        if (losesRows && !context.folder().rules().overwrites()) {
            context.report()
                    .warn(job.path() + " is left as it was, as it may hold rows that can no longer be read;"
                            + " give --overwrite to replace it");
            return false;
        }
        return true;
    }
}
