package org.legacyfmt.cli.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.cli.output.FileNames;
import org.legacyfmt.cli.output.OutputFormat;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.session.Inventory;
import org.legacyfmt.session.Snapshots;

/** Plans all the chosen tables before any is written, so that a mistake or a file in the way costs no work. */
final class TablePlanner {
    private static final List<String> RESERVED_NAMES = List.of(
            EmbeddedCopies.FOLDER_NAME,
            Manifest.FILE_NAME,
            LoadScript.DUCKDB.fileName(),
            LoadScript.POSTGRESQL.fileName());

    private final ExportContext context;
    private final ExportRequest request;
    private final Snapshots snapshots;
    private final Map<String, QueryException> unfiltered = new LinkedHashMap<>();

    TablePlanner(ExportContext context, Snapshots snapshots) {
        this.context = context;
        this.request = context.request();
        this.snapshots = snapshots;
    }

    /** Takes all the tables, as a table's file must have the same name whichever others are chosen. */
    List<TablePlan> plan(Inventory inventory) {
        List<String> stems = stems(inventory.tables());
        List<TablePlan> plans = new ArrayList<>();
        for (int i = 0; i < stems.size(); i++) {
            Inventory.Entry entry = inventory.tables().get(i);
            if (request.choice().accepts(entry)) {
                context.report().status("Comparing " + inventory.position(i));
                try {
                    plan(entry, stems.get(i)).ifPresent(plans::add);
                } catch (FormatException e) {
                    context.report().leftOut(entry.name(), e);
                    context.report().endTable(false);
                }
            }
        }
        if (!unfiltered.isEmpty() && unfiltered.size() >= plans.size()) {
            throw wrongCondition(unfiltered.values().iterator().next());
        }
        if (!unfiltered.isEmpty()) {
            context.report()
                    .warn("these tables lack a column of --where, and are written whole: "
                            + String.join(", ", unfiltered.keySet()));
        }
        return plans;
    }

    private Optional<TablePlan> plan(Inventory.Entry entry, String stem) {
        TableLayout layout = new TableLayout(entry, request, stem);
        Manifest.Table table = layout.description();
        if (table.columns().isEmpty() && request.format() == OutputFormat.PARQUET) {
            context.report().warn(entry.name() + " has no columns, and so no Parquet file");
            return Optional.empty();
        }
        Optional<Manifest.Table> earlier = context.folder().table(table.key());
        if (earlier.isPresent()) {
            checkSameSource(earlier.get(), table);
            layout = layout.continuing(earlier.get());
        }
        return Optional.of(new TablePlan(entry, condition(entry), layout, context));
    }

    private void checkSameSource(Manifest.Table earlier, Manifest.Table table) {
        Manifest.Origin was = earlier.source();
        Manifest.Origin is = table.source();
        boolean isSame = was.identity().equals(is.identity())
                || (was.path().equals(is.path()) && earlier.name().equals(table.name()));
        if (!isSame && !context.folder().rules().overwrites()) {
            throw new CommandException(context.folder().resolve(table.path()) + " exists, and was exported from "
                    + was.path() + "; give --overwrite to replace it");
        }
    }

    private RowCondition condition(Inventory.Entry entry) {
        if (request.condition().isEmpty()) {
            return RowCondition.ALL;
        }
        try {
            return RowCondition.bind(
                    request.condition(), entry, TableLayout.sliceColumn(entry.table(), request.format()), snapshots);
        } catch (QueryException e) {
            if (e.state() != SqlState.UNKNOWN_COLUMN) {
                throw wrongCondition(e);
            }
            unfiltered.put(entry.name(), e);
            return RowCondition.ALL;
        }
    }

    private static CommandException wrongCondition(QueryException cause) {
        return new CommandException("In --where: " + cause.getMessage(), cause);
    }

    /** A table keeps the name that it has in the folder, even if databases have come or gone beside it. */
    private List<String> stems(List<Inventory.Entry> entries) {
        Map<List<String>, String> earlier = new HashMap<>();
        context.folder().tables().forEach(table -> earlier.put(table.source().identity(), table.stem()));
        List<@Nullable String> kept = new ArrayList<>();
        Set<String> taken = new LinkedHashSet<>(RESERVED_NAMES);
        List<String> unnamed = new ArrayList<>();
        for (Inventory.Entry entry : entries) {
            String stem = earlier.get(TableLayout.origin(entry).identity());
            boolean keeps = stem != null && taken.add(stem);
            kept.add(keeps ? stem : null);
            if (!keeps) {
                unnamed.add(entry.name());
            }
        }
        Iterator<String> fresh = FileNames.of(unnamed, taken).iterator();
        List<String> stems = new ArrayList<>();
        kept.forEach(stem -> stems.add(stem == null ? fresh.next() : stem));
        return stems;
    }
}
