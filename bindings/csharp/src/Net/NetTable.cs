#nullable enable
using System;
using System.Runtime.InteropServices;
using GameTags.Interop;
using static GameTags.Interop.NativeMethods;

namespace GameTags
{
    /// <summary>Numbers the tags that are declared now alike in every process. It never changes, so
    /// any thread may use it.</summary>
    public sealed unsafe class NetTable : GameplayObject
    {
        /// <summary>Makes a table with a project's replication settings.</summary>
        public NetTable(GameplayProject project)
        {
            NativeError error;
            IntPtr table = gt_project_net_table(Require.NotNull(project, nameof(project)).Pointer,
                &error);
            Own(project.Alive(table), gt_net_table_destroy, &error);
        }

        /// <summary>Makes a table with these values of CommonlyReplicatedTags,
        /// NetIndexFirstBitSegment and NumBitsForContainerSize.</summary>
        public NetTable(string[]? commonTags = null, int firstSegmentBits = 0,
            int containerSizeBits = 6)
        {
            using var texts = new PinnedTexts();
            IntPtr[] names = Array.ConvertAll(commonTags ?? Array.Empty<string>(),
                name => (IntPtr)texts.Add(name, nameof(commonTags)));
            fixed (IntPtr* first = names)
            {
                var desc = new NativeNetTableDesc
                {
                    Size = (nuint)sizeof(NativeNetTableDesc),
                    CommonTags = (byte**)first,
                    CommonTagCount = (nuint)names.Length,
                    FirstSegmentBits = Require.NotNegative(firstSegmentBits,
                        nameof(firstSegmentBits)),
                    ContainerSizeBits = Require.NotNegative(containerSizeBits,
                        nameof(containerSizeBits)),
                };
                NativeError error;
                Own(gt_net_table_create(GameplayTags.Registry, &desc, &error),
                    gt_net_table_destroy, &error);
            }
        }

        /// <summary>How many tags it has.</summary>
        public int Count => (int)Alive(gt_net_table_count(Pointer));

        /// <summary>The CRC-32 of its names in order.</summary>
        public uint Hash => Alive(gt_net_table_hash(Pointer));

        /// <summary>Writes the handshake, and returns its length in bytes.</summary>
        public int WriteHello(Span<byte> buffer) =>
            Packets.Write(this, buffer, (table, writer, error) => gt_net_table_write_hello(table,
                writer, error));

        /// <summary>Reads a peer's handshake, and returns whether both can use NetMode.Fast. If
        /// not, it says what differs.</summary>
        public bool ReadHello(ReadOnlySpan<byte> packet, out string difference)
        {
            fixed (byte* data = &MemoryMarshal.GetReference(packet))
            {
                NativeBitReader reader = new BitReader(packet).Over(data);
                NativeError error;
                NativeNetAgreement result;
                Require.Ok(Alive(gt_net_table_read_hello(Pointer, &reader, &result, &error)),
                    &error);
                difference = Text.Read(result.Reason);
                return result.Agrees != 0;
            }
        }
    }
}
