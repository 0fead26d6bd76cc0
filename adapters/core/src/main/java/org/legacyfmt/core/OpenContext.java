package org.legacyfmt.core;

import java.nio.charset.Charset;
import java.util.Map;
import org.legacyfmt.core.io.TempFolder;

/** What a connection lends to the databases that it opens. The connection closes the folder, not the adapter. */
public record OpenContext(Map<String, String> options, Cache cache, TempFolder tempFolder) {
    public OpenContext {
        options = Map.copyOf(options);
    }

    public String get(Option option) {
        return option.check(options.getOrDefault(option.name(), option.defaultValue()));
    }

    public Charset charset() {
        return Option.parseCharset(get(Option.CHARSET));
    }
}
