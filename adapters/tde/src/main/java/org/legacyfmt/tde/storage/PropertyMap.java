package org.legacyfmt.tde.storage;

import com.google.common.primitives.Longs;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Place;

/** The properties of a database, schema, table or column, and the place at which a bad one is reported. */
record PropertyMap(Map<String, String> values, Place place) {
    static PropertyMap parse(String lines, Place place) {
        Map<String, String> values = new HashMap<>();
        lines.lines()
                .map(line -> line.split(":", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> values.put(pair[0], pair[1]));
        return new PropertyMap(values, place);
    }

    boolean has(String key) {
        return values.containsKey(key);
    }

    Optional<String> find(String key) {
        return Optional.ofNullable(values.get(key));
    }

    String text(String key) {
        return find(key).orElseThrow(() -> place.damaged("it lacks the property " + key));
    }

    /** A property that is a whole number and not negative. */
    long number(String key) {
        Long number = Longs.tryParse(text(key));
        if (number == null || number < 0) {
            throw place.damaged("its property " + key + " is not a number: " + text(key));
        }
        return number;
    }

    /** The fault for a property whose value is none of those that we read. */
    FormatException unsupported(String key) {
        return place.unsupported("the " + key + " " + text(key));
    }
}
