package org.legacyfmt.jar;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;
import org.legacyfmt.testing.TestDatabases;

/** The README, or a page of the manual. */
record Page(Path file, Node document) {
    /** A block of code. The place is its page and line, and the language is empty if none is given. */
    record Block(String place, String language, String text) {}

    static Page read(Path file) throws IOException {
        Parser parser =
                Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();
        return new Page(file, parser.parse(Files.readString(file)));
    }

    static List<Page> all() throws IOException {
        List<Page> pages =
                new ArrayList<>(List.of(read(TestDatabases.projectRoot().resolve("README.md"))));
        try (Stream<Path> files = Files.walk(TestDatabases.projectRoot().resolve("docs"))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                pages.add(read(file));
            }
        }
        return pages;
    }

    Stream<Block> blocks() {
        return nodes(document).mapMulti((node, blocks) -> {
            if (node instanceof FencedCodeBlock fenced) {
                blocks.accept(new Block(place(node), fenced.getInfo(), fenced.getLiteral()));
            } else if (node instanceof IndentedCodeBlock indented) {
                blocks.accept(new Block(place(node), "", indented.getLiteral()));
            }
        });
    }

    Stream<String> links() {
        return nodes(document).mapMulti((node, links) -> {
            if (node instanceof Link link) {
                links.accept(link.getDestination());
            } else if (node instanceof Image image) {
                links.accept(image.getDestination());
            }
        });
    }

    /** The anchors that GitHub makes of the headings. */
    List<String> anchors() {
        return nodes(document)
                .filter(Heading.class::isInstance)
                .map(TextContentRenderer.builder().build()::render)
                .map(title -> title.strip()
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private String place(Node node) {
        return TestDatabases.projectRoot().relativize(file) + ":"
                + (node.getSourceSpans().get(0).getLineIndex() + 1);
    }

    private static Stream<Node> nodes(Node root) {
        Stream<Node> children = Stream.iterate(root.getFirstChild(), child -> child != null, Node::getNext);
        return Stream.concat(Stream.of(root), children.flatMap(Page::nodes));
    }
}
