package org.legacyfmt.cli.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.legacyfmt.cli.encode.EncodingPipeline;
import org.legacyfmt.cli.encode.NarrowTypeException;
import org.legacyfmt.cli.export.Manifest.Failure;
import org.legacyfmt.cli.export.Manifest.UnreadPlace;
import org.legacyfmt.cli.output.WriteRules;
import org.legacyfmt.cli.terminal.Amounts;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.EmbeddedFile;
import org.legacyfmt.session.Catalog;
import org.legacyfmt.session.Inventory;
import org.legacyfmt.session.Session;
import org.legacyfmt.session.Snapshots;

/** One run of {@code export}: it plans, writes the tables and the embedded files, and last the scripts and the manifest. */
public final class Export {
    /** The manifest of releases that had no versions. It is neither read nor written. */
    private static final String UNVERSIONED_MANIFEST = "columns.json";

    private final ExportContext context;
    private final ExportFolder folder;
    private final ExportReport report;
    private final Snapshots snapshots;
    private final String opened;

    private Export(ExportContext context, Snapshots snapshots) {
        this.context = context;
        this.folder = context.folder();
        this.report = context.report();
        this.snapshots = snapshots;
        this.opened = WriteRules.real(context.session().path()).toString();
    }

    public static void run(Session session, ExportRequest request, WriteRules rules, ExportReport report) {
        SourceVersions versions = new SourceVersions(Instant.now());
        try (Snapshots snapshots = session.snapshots(Cancellation.NEVER)) {
            Inventory inventory = Inventory.of(snapshots, table -> !table.isSystem());
            request.choice().checkAllFit(inventory.tables(), session.embeddedFiles());
            try (ExportFolder folder = ExportFolder.open(request.folder(), rules)) {
                new Export(new ExportContext(session, request, folder, versions, report), snapshots).run(inventory);
            }
        } catch (IOException e) {
            throw CommandException.cannot("write to " + request.folder(), e);
        }
    }

    private void run(Inventory inventory) throws IOException {
        for (LoadScript script : LoadScript.values()) {
            script.checkMayWrite(folder, context.request().format());
        }
        List<TablePlan> plans = new TablePlanner(context, snapshots).plan(inventory);
        EmbeddedCopies copies = new EmbeddedCopies(context);
        List<Unread> unread = findUnread();
        reportDatabases(inventory);
        plans.forEach(this::announce);
        for (TablePlan plan : plans) {
            write(plan);
        }
        unread.removeAll(copies.copyAll());
        Set<Unread> embedded = context.session().embeddedFiles().stream()
                .map(EmbeddedFile::unread)
                .collect(Collectors.toSet());
        // An embedded file that is still unread was not chosen, or has been reported.
        unread.stream().filter(place -> !embedded.contains(place)).forEach(report::unread);
        Manifest manifest = manifest(unread);
        for (LoadScript script : LoadScript.values()) {
            script.write(folder, manifest.tables(), context.request().format());
        }
        folder.writeManifest(manifest);
        remark(manifest);
    }

    private void reportDatabases(Inventory inventory) {
        context.session().notices().forEach(report::warn);
        for (Catalog catalog : snapshots.catalogs()) {
            String place = "the database " + catalog.name();
            if (inventory.unreadable().contains(catalog)) {
                snapshots.faults(catalog).forEach(fault -> report.leftOut(place, fault));
            } else {
                report.damaged(place, snapshots.faults(catalog));
            }
        }
    }

    /** An export that lies within the opened folder is not data that it leaves behind. */
    private List<Unread> findUnread() {
        report.status("Looking for unread data");
        Path root = WriteRules.real(context.request().folder());
        List<Unread> unread = new ArrayList<>(snapshots.unread());
        unread.removeIf(place -> {
            Path path = WriteRules.real(place.path());
            return path.startsWith(root) && (!Path.of(opened).startsWith(root) || folder.isOurs(root.relativize(path)));
        });
        return unread;
    }

    private void announce(TablePlan plan) {
        report.planned(
                plan.jobs().size(),
                plan.jobs().stream().mapToLong(TablePlan.Job::rowCount).sum());
    }

    private void write(TablePlan plan) throws IOException {
        int started = 0;
        try (EncodingPipeline pipeline = new EncodingPipeline(context.session().threads())) {
            for (TablePlan.Job job : plan.jobs()) {
                started++;
                TableFileWriter.write(plan, job, context, pipeline);
            }
            pipeline.drain();
        } catch (NarrowTypeException e) {
            folder.discardAll();
            for (TablePlan.Job dropped :
                    plan.jobs().subList(started, plan.jobs().size())) {
                report.planned(-1, -dropped.rowCount());
            }
            TablePlan widened = plan.widening(e.column());
            announce(widened);
            write(widened);
            return;
        }
        Manifest.Table table = plan.layout().description();
        if (folder.filesOf(table).stream().anyMatch(file -> file.layout().equals(table.layout()))) {
            folder.describe(table);
        }
        report.foundCurrent(plan.currentFiles());
        report.endTable(plan.isWhole());
        long orphans = plan.countOrphans();
        if (orphans > 0) {
            report.warn("kept " + Amounts.count(orphans, "file") + " of " + table.name()
                    + " whose partition is gone from the source");
        }
    }

    /** What other paths left behind in their exports to this folder stays listed. */
    private Manifest manifest(List<Unread> unread) {
        List<UnreadPlace> places = new ArrayList<>(folder.earlier().unread());
        places.removeIf(place -> place.opened().equals(opened));
        unread.forEach(place -> places.add(new UnreadPlace(
                opened, place.path().toString(), place.within(), place.bytes(), place.reason(), place.advice())));
        List<Failure> faults = new ArrayList<>(folder.earlier().faults());
        faults.removeIf(fault -> fault.opened().equals(opened));
        report.faults().forEach((place, message) -> faults.add(new Failure(opened, place, message)));
        return new Manifest(
                Manifest.GENERATOR, Manifest.VERSION, folder.tables(), folder.embeddedFiles(), places, faults);
    }

    private void remark(Manifest manifest) {
        report.finish();
        for (Manifest.Table table : manifest.tables()) {
            long older = table.files().stream()
                    .filter(file -> !file.layout().equals(table.layout()))
                    .count();
            if (older > 0) {
                report.warn(table.name() + " has " + Amounts.count(older, "file")
                        + " with the columns of an earlier export");
            }
        }
        if (folder.earlier().equals(Manifest.EMPTY) && Files.exists(folder.resolve(UNVERSIONED_MANIFEST))) {
            report.warn(UNVERSIONED_MANIFEST + " is of an earlier export, and is left as it is; " + Manifest.FILE_NAME
                    + " describes this one");
        }
    }
}
