package org.legacyfmt.cli.export;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.MutableConfigOverride;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.legacyfmt.cli.terminal.CommandException;
import org.legacyfmt.cli.terminal.DisplayText;

/** Reads and writes the manifest and the lines of the journal. */
final class ManifestJson {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .withConfigOverride(String.class, ManifestJson::readMissingAsEmpty)
            .withConfigOverride(List.class, ManifestJson::readMissingAsEmpty)
            .withConfigOverride(Map.class, ManifestJson::readMissingAsEmpty)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .build();
    private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");

    private record Header(String generator, int version) {}

    private ManifestJson() {}

    /** Empty if the file is not a manifest of ours, or is damaged. One of a later version is refused. */
    static Optional<Manifest> read(Path file) throws IOException {
        byte[] json = Files.readAllBytes(file);
        Optional<Header> header =
                parse(json, Header.class).filter(found -> found.generator().equals(Manifest.GENERATOR));
        if (header.isPresent() && header.get().version() > Manifest.VERSION) {
            throw new CommandException(file + " has version " + header.get().version()
                    + ", which a later legacyfmt wrote; use that one, or another folder");
        }
        return header.flatMap(ours -> parse(json, Manifest.class));
    }

    static <T> Optional<T> parse(byte[] json, Class<T> type) {
        try {
            return Optional.ofNullable(MAPPER.readValue(json, type));
        } catch (JacksonException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void readMissingAsEmpty(MutableConfigOverride type) {
        type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY, Nulls.FAIL));
    }

    static String line(Object value) throws IOException {
        return MAPPER.writeValueAsString(value) + "\n";
    }

    /** Indented, and safe to show on a terminal. */
    static String text(Manifest manifest) throws IOException {
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("");
        return MAPPER.writer(new DefaultPrettyPrinter(separators)
                        .withObjectIndenter(INDENT)
                        .withArrayIndenter(INDENT))
                .writeValueAsString(manifest)
                .lines()
                .map(DisplayText::escape)
                .collect(joining("\n", "", "\n"));
    }
}
