#nullable enable
using System;
using System.Runtime.InteropServices;

namespace GameTags.Interop
{
    // The C structs, field for field: NativeTagEvent is gt_tag_event.

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeBitWriter
    {
        public byte* Data;
        public nuint Capacity;
        public nuint Position;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeBitReader
    {
        public byte* Data;
        public nuint Length;
        public nuint Position;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeComponentDesc
    {
        public nuint Size;
        public byte* Name;
        public nuint StateSize;
        public IntPtr Setup;
        public IntPtr CanApply;
        public IntPtr Added;
        public IntPtr Applied;
        public IntPtr Executed;
        public IntPtr Changed;
        public IntPtr Removed;
        public IntPtr Watched;
        public IntPtr BlocksEffect;
        public IntPtr BlocksAbility;
        public IntPtr ExplainOff;
        public IntPtr User;
        public IntPtr Release;
        public IntPtr Switched;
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
    internal unsafe struct NativeValue
    {
        public byte* Key;
        public int Kind;
        public double Number;
        public byte* Text;
        public NativeValue* Items;
        public nuint Count;
        public byte* File;
        public uint Line;
        public uint Column;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeContainer
    {
        public fixed ulong Opaque[16];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeEffectList
    {
        public uint* Effects;
        public nuint Count;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeHook
    {
        public IntPtr World;
        public IntPtr Data;
        public IntPtr User;
        public IntPtr State;
        public ulong Active;
        public uint Effect;
        public uint Target;
        public uint Source;
        public float Level;
        public uint Stacks;
        public byte HasExpired;
        public byte IsReplica;
        public float Amount;
        public NativePayload Context;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEffectsDesc
    {
        public nuint Size;
        public ulong Seed;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeApplyDesc
    {
        public nuint Size;
        public float Level;
        public byte LevelIsSet;
        public NativeCallerValue* Values;
        public nuint ValueCount;
        public IntPtr AssetTags;
        public IntPtr TargetTags;
        public NativePayload Context;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeNetAgreement
    {
        public byte Agrees;
        public fixed byte Reason[255];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeApplication
    {
        public int Outcome;
        public ulong Active;
        public fixed byte Reason[240];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEffectInfo
    {
        public ulong Active;
        public long TimeLeft;
        public long NextTick;
        public uint Effect;
        public uint Target;
        public uint Source;
        public float Level;
        public uint Stacks;
        public byte IsOn;
        public byte IsReplica;
        public long Duration;
        public long Period;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEffectListenDesc
    {
        public nuint Size;
        public uint Kinds;
        public byte Once;
        public IntPtr Release;
        public uint Attribute;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEffectFileDesc
    {
        public nuint Size;
        public IntPtr Resolve;
        public IntPtr User;
        public NativeFiles Files;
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
    internal unsafe struct NativeNetTableDesc
    {
        public nuint Size;
        public byte** CommonTags;
        public nuint CommonTagCount;
        public uint FirstSegmentBits;
        public uint ContainerSizeBits;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeNetAdvice
    {
        public ulong Sends;
        public ulong BitsNow;
        public ulong BitsAdvised;
        public uint FirstSegmentBits;
        public uint CommonTagCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeNetLinkDesc
    {
        public nuint Size;
        public int Mode;
        public uint MaxTokens;
        public IntPtr Usage;
        public IntPtr OnSkip;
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
        public uint EndLine;
        public uint EndColumn;
        public byte* Suggestion;
        public byte* Cause;
        public nuint Count;
        public NativeFinding* Related;
        public nuint RelatedCount;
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
    internal unsafe struct NativeNetSenderDesc
    {
        public nuint Size;
        public NativeContainer* Tags;
        public IntPtr IsRelevant;
        public IntPtr User;
        public IntPtr Release;
        public IntPtr Priority;
        public IntPtr Allows;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeNetReceiverDesc
    {
        public nuint Size;
        public IntPtr MapEntity;
        public IntPtr User;
        public IntPtr Release;
        public nuint MaxEntities;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeLoadDesc
    {
        public nuint Size;
        public NativeContainer* Roots;
        public IntPtr OnSkip;
        public IntPtr User;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeWorldDesc
    {
        public nuint Size;
        public IntPtr User;
        public IntPtr Release;
        public nuint MaxEvents;
        public uint MaxNesting;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeCallerValue
    {
        public uint Tag;
        public float Value;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeEffectEvent
    {
        public IntPtr World;
        public int Kind;
        public uint Target;
        public uint Source;
        public uint Effect;
        public ulong Active;
        public uint Stacks;
        public uint Attribute;
        public float Value;
        public float PreviousValue;
        public float Base;
        public float PreviousBase;
        public byte* Reason;
        public byte IsReplay;
        public float Level;
        public long Duration;
        public long Period;
        public uint FedBy;
        public NativePayload Context;
        public uint Ability;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeCue
    {
        public int Kind;
        public uint Target;
        public uint Source;
        public uint Effect;
        public ulong Active;
        public float Level;
        public uint Stacks;
        public float Amount;
        public NativePayload Context;
        public byte IsReplay;
        public uint Ability;
        public byte WasRunning;
        public byte HasExpired;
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
