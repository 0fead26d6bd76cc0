package org.legacyfmt.q.log;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.legacyfmt.q.storage.DeclaredTable;
import org.legacyfmt.q.storage.MessageSignature;
import org.legacyfmt.q.storage.ReadContext;

/** Names the columns of each signature in some logs, and then groups the signatures that have the same columns. */
final class VariantFinder {
    private static final String FROM_MESSAGES = "names from the messages";

    private final Declarations.Lookup declarations;
    private final ReadContext context;

    /** A signature in one log. Another log may declare other names for it. */
    private record Member(WalkedLog log, MessageSignature signature) {}

    VariantFinder(Declarations declarations, ReadContext context) {
        this.declarations = declarations.lookup(context);
        this.context = context;
    }

    /** The variants of each table name, the one with the most rows first. */
    SortedMap<String, List<Variant>> find(List<WalkedLog> logs) {
        Map<String, List<Member>> members = new TreeMap<>();
        for (WalkedLog log : logs) {
            for (MessageSignature signature : log.signatures()) {
                if (!signature.types().isEmpty()) {
                    members.computeIfAbsent(signature.table(), added -> new ArrayList<>())
                            .add(new Member(log, signature));
                }
            }
        }
        SortedMap<String, List<Variant>> variants = new TreeMap<>();
        members.forEach((table, found) -> variants.put(table, group(name(withRows(found)))));
        return variants;
    }

    /** A batch without rows has no types to trust, so it counts only for a table that has nothing else. */
    private static List<Member> withRows(List<Member> members) {
        List<Member> filled = members.stream()
                .filter(member -> member.log().rows(member.signature()) > 0)
                .toList();
        return filled.isEmpty() ? members.subList(0, 1) : filled;
    }

    /** Tries the message itself, {@code stpmeta}, other messages, the script, and last what names other logs got. */
    private Map<Member, ColumnNames> name(List<Member> members) {
        Map<DeclaredTable, String> seen = new LinkedHashMap<>();
        members.stream()
                .map(Member::signature)
                .filter(signature -> !signature.names().isEmpty())
                .forEach(signature -> seen.put(new DeclaredTable(signature.names(), signature.types()), FROM_MESSAGES));
        Map<Member, ColumnNames> named = new LinkedHashMap<>();
        for (Member member : members) {
            context.cancellation().check();
            MessageSignature signature = member.signature();
            named.put(
                    member,
                    signature.names().isEmpty()
                            ? declarations
                                    .inMeta(member.log().file(), signature)
                                    .or(() -> onlyFit(seen, signature))
                                    .orElseGet(() ->
                                            declarations.inScript(member.log().file(), signature))
                            : new ColumnNames(signature.names(), FROM_MESSAGES));
        }
        named.forEach((member, names) -> {
            if (!names.names().isEmpty()) {
                seen.putIfAbsent(
                        new DeclaredTable(names.names(), member.signature().types()), names.origin());
            }
        });
        named.replaceAll((member, names) ->
                names.names().isEmpty() ? onlyFit(seen, member.signature()).orElse(names) : names);
        return named;
    }

    /** The names of the tables that the signature fits, if they all agree. */
    private Optional<ColumnNames> onlyFit(Map<DeclaredTable, String> tables, MessageSignature signature) {
        context.cancellation().check();
        List<ColumnNames> fitting = tables.entrySet().stream()
                .filter(entry -> Drift.fits(entry.getKey().types(), signature.types()))
                .map(entry -> new ColumnNames(entry.getKey().names(), entry.getValue()))
                .toList();
        return fitting.stream().map(ColumnNames::names).distinct().count() == 1
                ? Optional.of(fitting.get(0))
                : Optional.empty();
    }

    private List<Variant> group(Map<Member, ColumnNames> named) {
        List<Variant> variants = new ArrayList<>();
        named.forEach((member, names) -> {
            context.cancellation().check();
            for (Variant variant : variants) {
                if (variant.add(member.log(), member.signature(), names)) {
                    return;
                }
            }
            Variant variant = new Variant(names.names(), member.signature().types());
            variant.add(member.log(), member.signature(), names);
            variants.add(variant);
        });
        variants.sort(Comparator.comparingLong(Variant::rows).reversed());
        return variants;
    }
}
