package org.legacyfmt.sql;

/** The driver's name and version. A test of the packaged jar keeps the version in step with the build's. */
public final class Product {
    public static final String NAME = "legacyfmt";
    public static final int MAJOR_VERSION = 0;
    public static final int MINOR_VERSION = 1;
    public static final String VERSION = MAJOR_VERSION + "." + MINOR_VERSION + ".0";

    private Product() {}
}
