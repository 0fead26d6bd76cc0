package org.legacyfmt.session;

import static com.google.common.base.Verify.verify;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.legacyfmt.core.FormatException;

/** Parses any text as a URL, its path and its options. It opens nothing. */
public final class ConnectionUrlFuzzer {
    static final List<String> SEEDS = List.of(
            "/data/my hdb",
            "~/a;b/sales.hyper;threads=2;memoryLimit=1.5GiB",
            "file:///C:/Users/caf%C3%A9/shop;charset=ISO-8859-1;types=text;",
            "file://localhost/x y;attach.Old=~/old;arrays=text;segments=/a=/b,/c=/d",
            "C:\\100% #1\\book.twbx;geography=bytes;collation=binary;tempDirectory=.");

    private ConnectionUrlFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String rest = new String(input, UTF_8);
        Options.asFarAsValid(ConnectionUrl.PREFIX + rest, new Properties());
        try {
            ConnectionUrl url = ConnectionUrl.parse(ConnectionUrl.PREFIX + rest, path -> path.endsWith("r"));
            verify(rest.equals(url.path()) || rest.startsWith(url.path() + ";"), "the path is cut at a semicolon");
            UserPath.parse(url.path());
            Options options = new Options(url.options(), new Properties());
            options.checkedValues();
            options.attachments().values().forEach(UserPath::parse);
            verify(options.engineSettings().threads() > 0
                    && options.engineSettings().memoryLimit() > 0);
        } catch (FormatException e) {
            verify(e.fault() == FormatException.Fault.BAD_OPTION, "%s is no fault of an option", e);
        }
    }

    public static void writeSeeds(Path folder) throws IOException {
        for (int i = 0; i < SEEDS.size(); i++) {
            Files.writeString(folder.resolve("url-" + i), SEEDS.get(i));
        }
    }
}
