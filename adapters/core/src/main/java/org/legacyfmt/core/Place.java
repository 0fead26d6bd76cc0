package org.legacyfmt.core;

import java.nio.file.Path;

/** Where a fault lies: the file that the user named, and the way from there to a member, table, block or column. */
public record Place(Path file, String way) {
    public static Place of(Path file) {
        return new Place(file, "");
    }

    public Place in(String step) {
        return new Place(file, way.isEmpty() ? step : way + ", " + step);
    }

    public FormatException damaged(String cause) {
        return FormatException.damaged(file, locate(cause));
    }

    public FormatException unsupported(String feature) {
        return FormatException.unsupported(file, locate(feature));
    }

    public FormatException overLimit(String cause) {
        return FormatException.overLimit(file, locate(cause));
    }

    public FormatException changed() {
        return FormatException.changed(file);
    }

    private String locate(String cause) {
        return way.isEmpty() ? cause : way + ": " + cause;
    }
}
