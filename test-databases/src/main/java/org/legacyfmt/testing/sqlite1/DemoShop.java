package org.legacyfmt.testing.sqlite1;

import java.nio.file.Path;

/** Writes {@code test-databases/demo/shop}, the catalogue of an invented coffee roaster. */
public final class DemoShop {
    private DemoShop() {}

    /** The one argument is the folder to write. */
    public static void main(String[] args) {
        write(Path.of(args[0]));
    }

    public static void write(Path folder) {
        try (Sqlite1Writer shop = new Sqlite1Writer(folder)) {
            shop.table("origins", "code char(3) primary key", "country varchar(40)")
                    .row("BRA", "Brazil")
                    .row("COL", "Colombia")
                    .row("ETH", "Ethiopia")
                    .row("GTM", "Guatemala")
                    .row("KEN", "Kenya")
                    .row("IDN", "Indonesia");
            shop.table(
                            "products",
                            "id int primary key",
                            "name varchar(40)",
                            "origin char(3)",
                            "price decimal(6,2)",
                            "introduced date")
                    .index("products_origin", "origin")
                    .row(1, "Cerrado Sunrise", "BRA", "8.50", "2000-08-21")
                    .row(2, "Santos Velvet", "BRA", "7.90", "2000-08-21")
                    .row(3, "Huila Caramel", "COL", "9.75", "2000-09-04")
                    .row(4, "Nariño Highland", "COL", "10.40", "2001-02-12")
                    .row(5, "Yirgacheffe Blossom", "ETH", "12.80", "2000-10-16")
                    .row(6, "Sidama Berry", "ETH", "11.95", "2001-05-07")
                    .row(7, "Antigua Ember", "GTM", "10.25", "2000-11-06")
                    .row(8, "Cobán Mist", "GTM", "10.90", "2001-06-18")
                    .row(9, "Nyeri Blackcurrant", "KEN", "13.50", "2001-01-15")
                    .row(10, "Kirinyaga Peaberry", "KEN", "14.20", "2001-08-27")
                    .row(11, "Sumatra Cedar", "IDN", "9.60", "2000-12-04")
                    .row(12, "Toraja Midnight", "IDN", "11.30", "2001-03-26");
        }
    }
}
