package org.legacyfmt.q.log;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.scan.BatchEnumerator;
import org.legacyfmt.core.scan.Part;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.Split;
import org.legacyfmt.core.vector.DictionaryVector;
import org.legacyfmt.core.vector.FlatVector;
import org.legacyfmt.core.vector.Vector;
import org.legacyfmt.core.vector.VectorBuilder;
import org.legacyfmt.q.storage.ColumnTarget;
import org.legacyfmt.q.storage.LogIndex;
import org.legacyfmt.q.storage.LogIndex.Chunk;
import org.legacyfmt.q.storage.LogReader;
import org.legacyfmt.q.storage.MessageSignature;
import org.legacyfmt.q.storage.ReadContext;

/** A table's rows in one log. Each chunk of the log that has any is a split. */
record LogPart(LogTable table, WalkedLog log, ScanRequest request, ReadContext context) implements Part {
    @Override
    public String name() {
        return FilePaths.name(log.file().path());
    }

    @Override
    public List<Path> files() {
        return List.of(log.file().path());
    }

    @Override
    public long rowCount() {
        return totals().stream().mapToLong(LogIndex.Totals::rows).sum();
    }

    /** In a compressed log, the share of the file that the table's messages have of its content. */
    @Override
    public long storedBytes() {
        LogIndex index = log.index();
        long bytes = totals().stream().mapToLong(LogIndex.Totals::bytes).sum();
        return Math.round((double) bytes / index.contentBytes() * index.stamp().size());
    }

    @Override
    public Optional<FlatVector> constant(int column) {
        return table.provenanceAt(column).filter(Provenance::isPerLog).map(pseudo -> {
            VectorBuilder value = new VectorBuilder(pseudo.sqlType(), 1);
            value.append(pseudo.valueIn(log.file()));
            return value.build();
        });
    }

    @Override
    public List<Split> splits() {
        return log.index().chunks().stream()
                .filter(chunk -> chunk.rowsOf(signatures().keySet()) > 0 && hasWantedMessages(chunk))
                .<Split>map(chunk -> () -> open(chunk))
                .toList();
    }

    private Map<MessageSignature, List<Integer>> signatures() {
        return table.variant().signatures(log);
    }

    private List<LogIndex.Totals> totals() {
        Map<MessageSignature, LogIndex.Totals> all = log.index().signatures();
        return signatures().keySet().stream()
                .map(signature -> requireNonNull(all.get(signature)))
                .toList();
    }

    private boolean hasWantedMessages(Chunk chunk) {
        return request.filters().entrySet().stream()
                .filter(filter -> table.provenanceAt(filter.getKey()).equals(Optional.of(Provenance.MESSAGE)))
                .allMatch(filter ->
                        filter.getValue().overlaps(chunk.itemsBefore() + 1, chunk.itemsBefore() + chunk.items()));
    }

    private BatchEnumerator open(Chunk chunk) {
        List<Integer> stored = new ArrayList<>();
        List<ColumnTarget> targets = new ArrayList<>();
        List<Function<LogReader, Vector>> columns = new ArrayList<>();
        for (int position : request.columns()) {
            Optional<Provenance> pseudo = table.provenanceAt(position);
            if (pseudo.isPresent()) {
                columns.add(source(pseudo.get(), position));
            } else {
                int target = targets.size();
                stored.add(table.storedColumn(position));
                targets.add(table.target(log, position));
                columns.add(reader -> reader.column(target));
            }
        }
        Map<MessageSignature, List<Integer>> wanted = Maps.transformValues(
                signatures(), positions -> stored.stream().map(positions::get).toList());
        return new LogEnumerator(log.file().open(log.index(), chunk, wanted, targets, context), columns);
    }

    private Function<LogReader, Vector> source(Provenance pseudo, int position) {
        if (pseudo.isPerLog()) {
            FlatVector value = constant(position).orElseThrow();
            return reader -> DictionaryVector.constant(value, reader.size());
        }
        return pseudo == Provenance.MESSAGE ? LogReader::messages : LogReader::functions;
    }
}
