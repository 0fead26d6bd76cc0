package org.legacyfmt.sql.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The text of each item of each select list, which labels an item that has no name. */
final class SelectItems {
    private final String sql;
    private final Map<Integer, List<String>> bySelect = new HashMap<>();

    SelectItems(String sql, List<Token> statement) {
        this.sql = sql;
        collect(statement);
    }

    List<String> after(Token select) {
        return bySelect.getOrDefault(select.start(), List.of());
    }

    private void collect(List<Token> tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            collect(tokens.get(i).children());
            if (tokens.get(i).is("SELECT")) {
                int first = i + (Token.at(tokens, i + 1).isAny("DISTINCT", "ALL") ? 2 : 1);
                bySelect.put(
                        tokens.get(i).start(),
                        items(tokens, Token.at(tokens, first).is("ON") ? first + 2 : first));
            }
        }
    }

    private List<String> items(List<Token> tokens, int first) {
        List<String> items = new ArrayList<>();
        int start = first;
        boolean isLast = false;
        for (int i = first; !isLast; i++) {
            isLast = i >= tokens.size() || Keywords.startsClause(tokens, i);
            if ((isLast || tokens.get(i).is(",")) && i > start) {
                StatementLimits.checkRoomAfter(items.size());
                items.add(sql.substring(
                        tokens.get(start).start(), tokens.get(i - 1).end()));
                start = i + 1;
            }
        }
        return items;
    }
}
