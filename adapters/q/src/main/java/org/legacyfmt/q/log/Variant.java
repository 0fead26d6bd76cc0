package org.legacyfmt.q.log;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.legacyfmt.q.storage.MessageSignature;
import org.legacyfmt.q.storage.QColumnType;

/** The messages for one table name that have the same columns, and so make one SQL table. */
final class Variant {
    private final List<String> names;
    private final Set<String> origins = new LinkedHashSet<>();
    private final Map<WalkedLog, Map<MessageSignature, List<Integer>>> members = new HashMap<>();
    private List<QColumnType> types;
    private long rows;

    Variant(List<String> names, List<QColumnType> types) {
        this.names = names;
        this.types = types;
    }

    /** Empty if the columns have none. */
    List<String> names() {
        return names;
    }

    List<QColumnType> types() {
        return types;
    }

    String origin() {
        return String.join("; ", origins);
    }

    long rows() {
        return rows;
    }

    /** Its signatures in one log, each with the position in their messages of each of its columns. */
    Map<MessageSignature, List<Integer>> signatures(WalkedLog log) {
        return members.getOrDefault(log, Map.of());
    }

    /** Takes in the messages of a signature, unless they have other columns. */
    boolean add(WalkedLog log, MessageSignature signature, ColumnNames named) {
        Optional<List<Integer>> positions =
                positions(named.names(), signature.types().size());
        Optional<List<QColumnType>> wider = positions.flatMap(found ->
                Drift.widen(types, found.stream().map(signature.types()::get).toList()));
        if (wider.isEmpty()) {
            return false;
        }
        types = wider.get();
        origins.add(named.origin());
        members.computeIfAbsent(log, added -> new HashMap<>()).put(signature, positions.orElseThrow());
        rows += log.rows(signature);
        return true;
    }

    /** Named columns match by name in any order, unless a name occurs twice. */
    private Optional<List<Integer>> positions(List<String> others, int width) {
        if (width != types.size() || others.size() != names.size()) {
            return Optional.empty();
        }
        if (others.equals(names)) {
            return Optional.of(IntStream.range(0, width).boxed().toList());
        }
        Map<String, Integer> byName = new HashMap<>();
        IntStream.range(0, width).forEach(position -> byName.put(others.get(position), position));
        List<Integer> positions = new ArrayList<>();
        for (String name : names) {
            Integer position = byName.remove(name);
            if (position == null) {
                return Optional.empty();
            }
            positions.add(position);
        }
        return Optional.of(positions);
    }
}
