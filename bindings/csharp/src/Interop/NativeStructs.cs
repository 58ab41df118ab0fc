#nullable enable
using System;
using System.Runtime.InteropServices;

namespace GameTags.Interop
{
    // The C structs, field for field: NativeTagEvent is gt_tag_event.

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeContainer
    {
        public fixed ulong Opaque[16];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeError
    {
        public GameplayStatus Status;
        public uint Line;
        public uint Column;
        public fixed byte Message[1012];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeListenDesc
    {
        public nuint Size;
        public byte AnyTag;
        public byte EveryChange;
        public byte Once;
        public IntPtr Release;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeWatchDesc
    {
        public nuint Size;
        public byte Once;
        public IntPtr Release;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeSubscribeDesc
    {
        public nuint Size;
        public NativePayloadType PayloadType;
        public byte Exact;
        public byte Once;
        public IntPtr Release;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativePayload
    {
        public NativePayloadType Type;
        public IntPtr Data;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeDelivery
    {
        public uint Heard;
        public uint WrongType;
        public uint StoppedAt;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeHierarchyDesc
    {
        public nuint Size;
        public IntPtr Parent;
        public IntPtr Children;
        public IntPtr User;
        public IntPtr Release;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeProjectDesc
    {
        public nuint Size;
        public byte* Group;
        public NativeFiles Files;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeFinding
    {
        public byte* Code;
        public int Severity;
        public byte* Tag;
        public byte* File;
        public uint Line;
        public uint Column;
        public byte* Message;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeDeclareDesc
    {
        public nuint Size;
        public byte* Group;
        public NativeDeclaration* Declarations;
        public nuint DeclarationCount;
        public byte* InvalidCharacters;
        public NativeRedirect* Redirects;
        public nuint RedirectCount;
        public NativeCategory* Categories;
        public nuint CategoryCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeWorldDesc
    {
        public nuint Size;
        public IntPtr User;
        public IntPtr Release;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeTagEvent
    {
        public IntPtr World;
        public uint Entity;
        public uint Tag;
        public uint Count;
        public uint PreviousCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeWatchEvent
    {
        public IntPtr World;
        public uint Entity;
        public byte Matches;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativePayloadType
    {
        public byte* Name;
        public nuint Size;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeMessage
    {
        public IntPtr World;
        public uint Channel;
        public uint Entity;
        public uint Origin;
        public NativePayload Payload;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeDeclaration
    {
        public byte* Name;
        public byte* Comment;
        public byte* File;
        public byte* Owner;
        public uint Line;
        public uint Column;
        public uint Flags;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeRedirect
    {
        public byte* OldName;
        public byte* NewName;
        public byte* File;
        public uint Line;
        public uint Column;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeCategory
    {
        public byte* Name;
        public byte* Root;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeFiles
    {
        public IntPtr Path;
        public IntPtr Read;
        public IntPtr User;
        public IntPtr Release;
    }
}
