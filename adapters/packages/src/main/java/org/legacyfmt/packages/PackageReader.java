package org.legacyfmt.packages;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.Place;
import org.legacyfmt.core.calcite.MemberFormat;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.packages.PackageContents.Extract;
import org.legacyfmt.packages.PackageContents.Link;
import org.legacyfmt.packages.storage.MemberInput;
import org.legacyfmt.packages.storage.ZipArchive;
import org.legacyfmt.packages.storage.ZipMember;
import org.legacyfmt.packages.workbook.SourceConnection;
import org.legacyfmt.packages.workbook.Workbook;
import org.legacyfmt.packages.workbook.WorkbookSource;

/** Reads a zip's definition and the first bytes of its members, and so works out its contents. For one use. */
final class PackageReader {
    private static final Set<String> EXTRACT_EXTENSIONS = Set.of("hyper", "tde");

    private static final int MAX_DEFINITION_BYTES = 256 << 20;

    private final ZipArchive zip;
    private final List<MemberFormat> formats;
    private final Cancellation cancellation;
    private final List<String> warnings = new ArrayList<>();

    PackageReader(ZipArchive zip, List<MemberFormat> formats, Cancellation cancellation) {
        this.zip = zip;
        this.formats = formats;
        this.cancellation = cancellation;
    }

    PackageContents read() {
        List<ZipMember> members = zip.members().stream()
                .filter(member -> MemberRole.of(member) != MemberRole.LITTER)
                .toList();
        // Tableau writes one definition. Of those in a folder that was zipped by hand, the topmost counts.
        Optional<ZipMember> definition = members.stream()
                .filter(member -> MemberRole.of(member) == MemberRole.DEFINITION)
                .min(Comparator.comparing(member -> member.nameParts().size()));
        Workbook workbook = definition.map(this::parse).orElse(Workbook.EMPTY);
        List<Link> links = definition.map(each -> link(workbook, each, members)).orElse(List.of());
        ListMultimap<ZipMember, Link> linksByMember = ArrayListMultimap.create();
        for (Link link : links) {
            if (link.member() != null) {
                linksByMember.put(link.member(), link);
            }
        }
        Map<ZipMember, Optional<MemberFormat>> extracts = new LinkedHashMap<>();
        List<ZipMember> otherData = new ArrayList<>();
        for (ZipMember member : members) {
            cancellation.check();
            if (!addIfExtract(member, extracts)
                    && (linksByMember.containsKey(member) || MemberRole.of(member) == MemberRole.DATA)) {
                otherData.add(member);
            }
        }
        return new PackageContents(
                zip.stamp(),
                definition.isPresent(),
                workbook,
                links,
                name(extracts, linksByMember),
                otherData,
                warnings);
    }

    private Workbook parse(ZipMember definition) {
        Place place = zip.placeOf(definition);
        try (MemberInput input = zip.read(definition, cancellation)) {
            if (definition.bytes() > MAX_DEFINITION_BYTES) {
                throw place.overLimit("it is longer than " + (MAX_DEFINITION_BYTES >> 20) + " MiB");
            }
            return definition.fileName().equals(MemberRole.FLOW)
                    ? Workbook.parseFlow(input, place)
                    : Workbook.parseXml(input, place);
        } catch (FormatException e) {
            warnings.add(e.getMessage() + "; its extracts keep their stored names");
            return Workbook.EMPTY;
        }
    }

    /** A rough match never takes a member that another connection names exactly. */
    private static List<Link> link(Workbook workbook, ZipMember definition, List<ZipMember> members) {
        MemberIndex index = new MemberIndex(members);
        Set<ZipMember> named = workbook.sources().stream()
                .flatMap(source -> source.connections().stream())
                .flatMap(connection -> index.exactly(definition, connection.file()).stream())
                .collect(Collectors.toSet());
        List<Link> links = new ArrayList<>();
        for (WorkbookSource source : workbook.sources()) {
            for (SourceConnection connection : source.connections()) {
                Optional<ZipMember> member = index.exactly(definition, connection.file())
                        .or(() -> index.roughly(definition, connection.file()).filter(each -> !named.contains(each)));
                links.add(new Link(source, connection, member.orElse(null)));
            }
        }
        return links;
    }

    /** A member that cannot be inflated hides no other. If it is named as an extract, reading it will say why. */
    private boolean addIfExtract(ZipMember member, Map<ZipMember, Optional<MemberFormat>> extracts) {
        try {
            byte[] head = zip.head(member, MemberFormat.HEAD_BYTES);
            Optional<MemberFormat> format =
                    formats.stream().filter(each -> each.recognises(head)).findFirst();
            if (format.isPresent()) {
                extracts.put(member, format);
            }
        } catch (FormatException e) {
            if (EXTRACT_EXTENSIONS.contains(FilePaths.extension(member.fileName()))) {
                extracts.put(member, Optional.empty());
            }
        }
        return extracts.containsKey(member);
    }

    /** A source that connects straight to several extracts says which one a catalog is. */
    private static List<Extract> name(
            Map<ZipMember, Optional<MemberFormat>> formats, ListMultimap<ZipMember, Link> linksByMember) {
        Map<ZipMember, Link> owners = new HashMap<>();
        for (ZipMember member : formats.keySet()) {
            linksByMember.get(member).stream()
                    .min(Comparator.comparing(link -> !link.connection().isExtract()))
                    .ifPresent(link -> owners.put(member, link));
        }
        Map<WorkbookSource, Long> counts =
                owners.values().stream().collect(Collectors.groupingBy(Link::source, Collectors.counting()));
        List<Extract> extracts = new ArrayList<>();
        formats.forEach((member, format) -> {
            Link link = owners.get(member);
            String caption = FilePaths.stem(member.fileName());
            if (link != null && !link.source().name().isBlank()) {
                boolean isMain = link.connection().isExtract() || counts.getOrDefault(link.source(), 1L) == 1;
                caption = isMain ? link.source().name() : link.source().name() + " (" + caption + ")";
            }
            extracts.add(new Extract(member, format.orElse(null), caption, link));
        });
        return extracts;
    }
}
