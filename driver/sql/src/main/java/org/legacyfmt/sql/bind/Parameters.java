package org.legacyfmt.sql.bind;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;

/** A statement's parameters: their values, and the types that their places suggest. */
public final class Parameters {
    private final List<Constant> values;
    private final List<DataType> expected;

    private final boolean areSet;
    private int zoneClashes;

    public Parameters(List<Constant> values) {
        this(values, true);
    }

    private Parameters(List<Constant> values, boolean areSet) {
        this.areSet = areSet;
        this.values = values;
        this.expected = new ArrayList<>(Collections.nCopies(values.size(), DataType.VARCHAR));
    }

    /** For a statement that is only described. */
    public static Parameters unset(int count) {
        return new Parameters(Collections.nCopies(count, Constant.NULL), false);
    }

    /** Text where nothing suggests more, since text is read as whatever it meets. */
    public List<DataType> expectedTypes() {
        return List.copyOf(expected);
    }

    /** How often, with these values, a time without a zone has met one with a zone. */
    public int zoneClashes() {
        return zoneClashes;
    }

    /** Notes that values of these types are compared or combined. */
    void noteMeeting(List<DataType> types) {
        List<Kind> kinds = types.stream()
                .map(type -> (type.kind() == Kind.ARRAY ? type.element() : type).kind())
                .filter(CommonTypes::isPointInTime)
                .toList();
        int zoned = Collections.frequency(kinds, Kind.TIMESTAMP_TZ);
        zoneClashes += zoned == 0 ? 0 : kinds.size() - zoned;
    }

    boolean areSet() {
        return areSet;
    }

    Constant value(int index) {
        if (index >= values.size()) {
            throw new QueryException(SqlState.MISSING_PARAMETER, "Parameter " + (index + 1) + " has no value");
        }
        return values.get(index);
    }

    void expect(int index, DataType type) {
        if (type.kind() != Kind.NULL) {
            expected.set(index, type);
        }
    }
}
