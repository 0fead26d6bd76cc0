package org.legacyfmt.packages.workbook;

import com.google.common.base.Splitter;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.legacyfmt.core.Place;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Parses the XML of a workbook or data source in bounded memory, keeping only the elements that describe data. */
final class WorkbookParser extends DefaultHandler {
    private record OpenElement(
            String name, Map<String, String> attributes, List<XmlElement> children, StringBuilder text) {}

    private static final Set<String> KEPT = Set.copyOf(Splitter.on(' ')
            .splitToList("workbook datasources datasource connection named-connections named-connection relation cols"
                    + " map metadata-records metadata-record remote-name local-name parent-name column calculation bin"
                    + " value members member range desc formatted-text run aliases alias group groupfilter extract"
                    + " filter min max refresh refresh-event object-graph objects object properties relationships"
                    + " relationship expression first-end-point second-end-point datasource-dependencies"));

    /** {@code _.fcp.Feature.true...name} is the name for readers that know the feature, and {@code false} for others. */
    private static final Pattern FEATURE_PREFIX = Pattern.compile("_\\.fcp\\.\\w+\\.(true|false)\\.\\.\\.(.*)");

    private static final int MAX_DEPTH = 200;

    /** The parser holds a tag or a comment whole, and every distinct name until it ends. */
    private static final int MAX_TAG_BYTES = 4 << 20;

    private static final int MAX_NAMES = 10_000;

    /** Of heap for what is kept, at two bytes a character and {@link #NODE_BYTES} for each element and attribute. */
    private static final int MAX_KEPT_BYTES = 64 << 20;

    private static final int NODE_BYTES = 100;

    private final Place place;
    private final Deque<OpenElement> open = new ArrayDeque<>();
    private final Set<String> names = new HashSet<>();
    private XmlElement root = XmlElement.ABSENT;
    private int skippedDepth;
    private long keptBytes;
    private long bytesSinceEvent;

    private WorkbookParser(Place place) {
        this.place = place;
    }

    /** Returns the root element, which is absent unless it is one that we keep. */
    static XmlElement parse(InputStream input, Place place) {
        WorkbookParser handler = new WorkbookParser(place);
        try {
            newParser().parse(handler.metered(input), handler);
            return handler.root;
        } catch (SAXParseException e) {
            throw place.damaged("its XML is broken at line " + e.getLineNumber() + " (" + e.getMessage() + ")");
        } catch (SAXException | IOException e) {
            throw place.damaged("its XML is broken (" + e.getMessage() + ")");
        }
    }

    @Override
    public void startElement(String uri, String localName, String qualifiedName, Attributes attributes) {
        noteName(qualifiedName);
        for (int i = 0; i < attributes.getLength(); i++) {
            noteName(attributes.getQName(i));
        }
        if (open.size() + skippedDepth == MAX_DEPTH) {
            throw place.overLimit("its XML is nested more than " + MAX_DEPTH + " deep");
        }
        String name = skippedDepth > 0 ? "" : plainName(qualifiedName);
        if (KEPT.contains(name)) {
            charge(NODE_BYTES);
            open.push(new OpenElement(name, plain(attributes), new ArrayList<>(), new StringBuilder()));
        } else {
            skippedDepth++;
        }
    }

    @Override
    public void characters(char[] text, int start, int length) {
        bytesSinceEvent = 0;
        // The text between children is only indentation.
        if (skippedDepth == 0 && open.element().children().isEmpty()) {
            charge(2L * length);
            open.element().text().append(text, start, length);
        }
    }

    @Override
    public void endElement(String uri, String localName, String qualifiedName) {
        if (skippedDepth > 0) {
            skippedDepth--;
            return;
        }
        OpenElement ended = open.pop();
        XmlElement element = new XmlElement(
                ended.name(),
                ended.attributes(),
                List.copyOf(ended.children()),
                ended.text().toString());
        if (open.isEmpty()) {
            root = element;
        } else {
            open.element().children().add(element);
        }
    }

    @Override
    public void processingInstruction(String target, String data) {
        noteName(target);
    }

    /** The JDK's own parser, whatever is on the class path. Without a DTD there are no entities, so none is fetched. */
    private static SAXParser newParser() throws SAXException {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            SAXParser parser = factory.newSAXParser();
            // From Java 24 on these limits are low, and the first two count every &quot; of an ordinary workbook.
            parser.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
            parser.setProperty("jdk.xml.totalEntitySizeLimit", 0);
            parser.setProperty("jdk.xml.maxElementDepth", 0);
            return parser;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    private InputStream metered(InputStream input) {
        return new FilterInputStream(input) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                bytesSinceEvent += count;
                if (bytesSinceEvent > MAX_TAG_BYTES) {
                    throw place.overLimit("its XML has a tag of more than " + (MAX_TAG_BYTES >> 20) + " MiB");
                }
                return count;
            }
        };
    }

    private Map<String, String> plain(Attributes attributes) {
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < attributes.getLength(); i++) {
            String written = attributes.getQName(i);
            String name = plainName(written);
            if (!name.isEmpty() && !(name.equals(written) && values.containsKey(name))) {
                charge(NODE_BYTES + 2L * attributes.getValue(i).length());
                values.put(name, attributes.getValue(i));
            }
        }
        return Map.copyOf(values);
    }

    /** Empty for what only older readers should see. */
    private static String plainName(String name) {
        if (!name.startsWith("_.fcp.")) {
            return name;
        }
        Matcher prefixed = FEATURE_PREFIX.matcher(name);
        return prefixed.matches() && prefixed.group(1).equals("true") ? prefixed.group(2) : "";
    }

    private void noteName(String name) {
        bytesSinceEvent = 0;
        if (names.add(name) && names.size() > MAX_NAMES) {
            throw place.overLimit("its XML has more than " + MAX_NAMES + " kinds of element and attribute");
        }
    }

    private void charge(long bytes) {
        keptBytes += bytes;
        if (keptBytes > MAX_KEPT_BYTES) {
            throw place.overLimit("its data sources take more than " + (MAX_KEPT_BYTES >> 20) + " MiB of memory");
        }
    }
}
