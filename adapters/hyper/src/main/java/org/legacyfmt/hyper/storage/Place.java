package org.legacyfmt.hyper.storage;

import java.nio.file.Path;
import org.legacyfmt.core.FormatException;

/** Where a fault lies: the file that the user named, and the way from there to a member, table, block or column. */
public record Place(Path file, String way) {
    public static Place of(Path file) {
        return new Place(file, "");
    }

    public Place in(String step) {
        return new Place(file, way.isEmpty() ? step : way + ", " + step);
    }

    FormatException damaged(String cause) {
        return FormatException.damaged(file, locate(cause));
    }

    FormatException unsupported(String feature) {
        return FormatException.unsupported(file, locate(feature));
    }

    FormatException overLimit(String cause) {
        return FormatException.overLimit(file, locate(cause));
    }

    FormatException changed() {
        return FormatException.changed(file);
    }

    private String locate(String cause) {
        return way.isEmpty() ? cause : way + ": " + cause;
    }
}
