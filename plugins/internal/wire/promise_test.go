package wire

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/bufbuild/protocompile"
	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/descriptorpb"
)

// fixture is the descriptor of all that protocol 1 has promised.
const fixture = "testdata/v1.txtpb"

var extend = flag.Bool("extend", false, "add what is new in the wire to "+fixture)

func currentDescriptor() *descriptorpb.FileDescriptorProto {
	return protodesc.ToFileDescriptorProto(File_quorum_engine_proto)
}

// promises lists all that a plugin may rely on, in any language. So names count as well as numbers.
func promises(file *descriptorpb.FileDescriptorProto) []string {
	list := []string{"package " + file.GetPackage()}
	for _, service := range file.GetService() {
		for _, m := range service.GetMethod() {
			list = append(list, fmt.Sprintf("rpc %s.%s(%s, stream %t) returns (%s, stream %t)",
				service.GetName(), m.GetName(), m.GetInputType(), m.GetClientStreaming(), m.GetOutputType(), m.GetServerStreaming()))
		}
	}
	for _, enum := range file.GetEnumType() {
		for _, value := range enum.GetValue() {
			list = append(list, fmt.Sprintf("enum %s.%s = %d", enum.GetName(), value.GetName(), value.GetNumber()))
		}
	}
	for _, message := range file.GetMessageType() {
		list = append(list, "message "+message.GetName())
		for _, f := range message.GetField() {
			var oneof string
			if f.OneofIndex != nil {
				oneof = " in " + message.GetOneofDecl()[f.GetOneofIndex()].GetName()
			}
			list = append(list, fmt.Sprintf("field %s.%s = %d: %v %v%s%s",
				message.GetName(), f.GetName(), f.GetNumber(), f.GetLabel(), f.GetType(), f.GetTypeName(), oneof))
		}
	}
	return list
}

// missing returns the promises of one descriptor that the other does not make.
func missing(from, in *descriptorpb.FileDescriptorProto) []string {
	kept := promises(in)
	return slices.DeleteFunc(promises(from), func(promise string) bool { return slices.Contains(kept, promise) })
}

func TestTheWireKeepsItsPromises(t *testing.T) {
	if want := (plugin.HandshakeConfig{ProtocolVersion: 1, MagicCookieKey: "QUORUM_PLUGIN", MagicCookieValue: "engine"}); Handshake != want {
		t.Errorf("the handshake is %+v, but plugins expect %+v", Handshake, want)
	}

	promised, current := &descriptorpb.FileDescriptorProto{}, currentDescriptor()
	text, err := os.ReadFile(fixture)
	if err == nil {
		err = prototext.Unmarshal(text, promised)
	}
	if err != nil {
		t.Fatal(err)
	}
	if broken := missing(promised, current); len(broken) > 0 {
		t.Fatalf("these are gone or changed, which breaks plugins: %q", broken)
	}
	if *extend {
		if err := os.WriteFile(fixture, []byte(prototext.Format(current)), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if added := missing(current, promised); len(added) > 0 {
		t.Errorf("these are new; promise them by running this test with -extend: %q", added)
	}
}

func TestABreakIsNoticed(t *testing.T) {
	type file = descriptorpb.FileDescriptorProto
	field := func(f *file) *descriptorpb.FieldDescriptorProto { return f.GetMessageType()[0].GetField()[1] }
	for name, change := range map[string]func(*file){
		"renumbering a field":   func(f *file) { field(f).Number = proto.Int32(99) },
		"renaming it":           func(f *file) { field(f).Name = proto.String("other") },
		"changing its type":     func(f *file) { field(f).Type = descriptorpb.FieldDescriptorProto_TYPE_BYTES.Enum() },
		"leaving its oneof":     func(f *file) { field(f).OneofIndex = nil },
		"removing a message":    func(f *file) { f.MessageType = f.GetMessageType()[1:] },
		"renumbering a value":   func(f *file) { f.GetEnumType()[0].GetValue()[1].Number = proto.Int32(99) },
		"making the call unary": func(f *file) { f.GetService()[0].GetMethod()[0].ClientStreaming = nil },
	} {
		changed := currentDescriptor()
		if change(changed); len(missing(currentDescriptor(), changed)) == 0 {
			t.Errorf("%s goes unnoticed", name)
		}
	}
}

func TestTheGeneratedCodeIsCurrent(t *testing.T) {
	compiler := protocompile.Compiler{Resolver: &protocompile.SourceResolver{}}
	files, err := compiler.Compile(t.Context(), File_quorum_engine_proto.Path())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(protodesc.ToFileDescriptorProto(files[0]), currentDescriptor(), protocmp.Transform()); diff != "" {
		t.Errorf("run go generate: %s", diff)
	}
}
